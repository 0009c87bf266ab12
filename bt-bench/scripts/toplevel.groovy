def longest = 0
for (start in 1..30000) {
    def n = start
    def steps = 0
    while (n != 1) {
        n = n % 2 == 0 ? n >> 1 : 3 * n + 1
        steps++
    }
    if (steps > longest) longest = steps
}
longest
