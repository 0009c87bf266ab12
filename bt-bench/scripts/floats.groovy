def work() {
    def steps = 0
    for (y in 0..<300) {
        for (x in 0..<300) {
            def re = x / 150d - 1.5d
            def im = y / 150d - 1d
            def a = 0d
            def b = 0d
            def k = 0
            while (k < 100 && a * a + b * b <= 4d) {
                def next = a * a - b * b + re
                b = 2d * a * b + im
                a = next
                k++
            }
            steps += k
        }
    }
    steps
}
