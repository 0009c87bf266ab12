function Point(x, y) {
    this.x = x;
    this.y = y;
}
Point.prototype.plus = function (other) { return new Point((this.x + other.x) % 1009, (this.y + other.y) % 1013); };
function tree(depth) {
    if (depth == 0) return {left: null, right: null};
    return {left: tree(depth - 1), right: tree(depth - 1)};
}
function size(node) { return node.left ? 1 + size(node.left) + size(node.right) : 1; }
function work() {
    var at = new Point(0, 0);
    for (var i = 0; i < 200000; i++) at = at.plus(new Point(i % 7, i % 11));
    var nodes = 0;
    for (var n = 0; n < 20; n++) nodes += size(tree(12));
    return nodes + at.x * at.y;
}
