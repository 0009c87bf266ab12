def work() {
    def text = new StringBuilder()
    for (i in 0..<200000) text << 'w' + (i * 7919 % 5003) + ' '
    def counts = [:]
    for (word in text.toString().split(' ', -1)) counts[word] = (counts[word] ?: 0) + 1
    counts.size()
}
