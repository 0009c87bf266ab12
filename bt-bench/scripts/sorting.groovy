def work() {
    def seed = 1L
    def players = []
    for (id in 0..<20000) {
        seed = seed * 48271 % 2147483647
        players << [id: id, score: seed % 1000, name: 'player ' + seed]
    }
    players.sort { a, b -> a.score == b.score ? a.id <=> b.id : b.score <=> a.score }
    def best = players[0].id
    players.sort { a, b -> a.name <=> b.name }
    best * 100000L + players[10000].id
}
