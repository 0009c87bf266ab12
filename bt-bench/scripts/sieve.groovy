def work() {
    def limit = 1000000
    def prime = []
    for (i in 0..limit) prime << true
    def count = 0
    for (i in 2..limit) {
        if (prime[i]) {
            count++
            for (def j = i * 2; j <= limit; j += i) prime[j] = false
        }
    }
    count
}
