class Tally {
    def total = 0
    def add(n) {
        total = (total + n) % 1000003
        this
    }
}
def work() {
    def tally = new Tally()
    for (i in 0..<2000000) tally.add(i)
    tally.total
}
