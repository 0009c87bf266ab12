function counter() {
    var count = 0;
    return function (by) { return count += by; };
}
function adder(n) { return function (x) { return x + n; }; }
function compose(f, g) { return function (x) { return g(f(x)); }; }
function work() {
    var tally = counter();
    var halve = function (x) { return x >> 1; };
    for (var i = 0; i < 50000; i++) {
        var pipeline = compose(compose(adder(i % 10), halve), adder(3));
        for (var j = 0; j < 4; j++) tally(pipeline(j));
    }
    return tally(0);
}
