def work() {
    def entry = ~/^(\S+) (\S+) "(GET|POST) ([^ ?]+)\S* [^"]+" (\d{3}) (\d+)$/
    def address = ~/(?i)^[\w.+-]+@[\w-]+\.[a-z]{2,}$/
    def punctuation = ~/[^a-z0-9]+/
    def total = 0
    for (i in 0..<10000) {
        def line = "10.0.${i % 256}.7 user${i}@example.org \"GET /Shop/Item_${i}?ref=Mail HTTP/1.1\" ${200 + i % 5 * 100} ${i * 3}"
        def parts = (line =~ entry)[0]
        if (parts[2] =~ address) total += parts[5].toInteger()
        total += parts[4].toLowerCase().replaceAll(punctuation, '-').length()
    }
    total
}
