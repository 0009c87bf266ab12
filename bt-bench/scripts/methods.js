function Tally() { this.total = 0; }
Tally.prototype.add = function (n) {
    this.total = (this.total + n) % 1000003;
    return this;
};
function work() {
    var tally = new Tally();
    for (var i = 0; i < 2000000; i++) tally.add(i);
    return tally.total;
}
