function matrix(n, seed) {
    var rows = [];
    for (var i = 0; i < n; i++) {
        var row = [];
        for (var j = 0; j < n; j++) row.push((i * seed + j) % 17);
        rows.push(row);
    }
    return rows;
}
function work() {
    var n = 140;
    var a = matrix(n, 3);
    var b = matrix(n, 5);
    var c = matrix(n, 0);
    for (var i = 0; i < n; i++) {
        for (var j = 0; j < n; j++) {
            for (var k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
        }
    }
    var trace = 0;
    for (var d = 0; d < n; d++) trace += c[d][d];
    return trace;
}
