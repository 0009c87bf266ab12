function work() {
    var limit = 1000000;
    var prime = [];
    for (var n = 0; n <= limit; n++) prime.push(true);
    var count = 0;
    for (var i = 2; i <= limit; i++) {
        if (prime[i]) {
            count++;
            for (var j = i * 2; j <= limit; j += i) prime[j] = false;
        }
    }
    return count;
}
