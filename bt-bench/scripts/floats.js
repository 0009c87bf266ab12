function work() {
    var steps = 0;
    for (var y = 0; y < 300; y++) {
        for (var x = 0; x < 300; x++) {
            var re = x / 150 - 1.5;
            var im = y / 150 - 1;
            var a = 0;
            var b = 0;
            var k = 0;
            while (k < 100 && a * a + b * b <= 4) {
                var next = a * a - b * b + re;
                b = 2 * a * b + im;
                a = next;
                k++;
            }
            steps += k;
        }
    }
    return steps;
}
