def matrix(n, seed) {
    (0..<n).collect { i -> (0..<n).collect { j -> (i * seed + j) % 17 } }
}
def work() {
    def n = 140
    def a = matrix(n, 3)
    def b = matrix(n, 5)
    def c = matrix(n, 0)
    for (i in 0..<n) {
        for (j in 0..<n) {
            for (k in 0..<n) c[i][j] += a[i][k] * b[k][j]
        }
    }
    def trace = 0
    for (i in 0..<n) trace += c[i][i]
    trace
}
