import groovy.transform.Field

@Field def seed = 0L
@Field def wins = 0
def roll() {
    seed = seed * 48271 % 2147483647
    seed % 6 + 1
}
def work() {
    seed = 42L
    wins = 0
    for (i in 0..<1000000) {
        if (roll() + roll() == 7) wins++
    }
    wins
}
