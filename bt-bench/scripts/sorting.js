function work() {
    var seed = 1;
    var players = [];
    for (var id = 0; id < 20000; id++) {
        seed = seed * 48271 % 2147483647;
        players.push({id: id, score: seed % 1000, name: 'player ' + seed});
    }
    players.sort(function (a, b) { return a.score == b.score ? a.id - b.id : b.score - a.score; });
    var best = players[0].id;
    players.sort(function (a, b) { return a.name < b.name ? -1 : a.name > b.name ? 1 : 0; });
    return best * 100000 + players[10000].id;
}
