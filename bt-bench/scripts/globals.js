var seed = 0;
var wins = 0;
function roll() {
    seed = seed * 48271 % 2147483647;
    return seed % 6 + 1;
}
function work() {
    seed = 42;
    wins = 0;
    for (var i = 0; i < 1000000; i++) {
        if (roll() + roll() == 7) wins++;
    }
    return wins;
}
