def counter() {
    def count = 0
    return { by -> count += by }
}
def adder(n) { return { x -> x + n } }
def compose(f, g) { return { x -> g(f(x)) } }
def work() {
    def tally = counter()
    def halve = { x -> x >> 1 }
    for (i in 0..<50000) {
        def pipeline = compose(compose(adder(i % 10), halve), adder(3))
        for (j in 0..<4) tally(pipeline(j))
    }
    tally(0)
}
