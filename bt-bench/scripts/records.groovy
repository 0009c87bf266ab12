def revenue(count) {
    def rows = []
    for (i in 0..<count) rows << [id: i, group: i % 7, price: i % 100]
    rows.findAll { it.group != 3 }.collect { it.price * 2 }.inject(0) { a, b -> a + b }
}
def work() {
    def total = 0
    100.times { total += revenue(1000) }
    total
}
