def parseCsv(text) {
    def rows = []
    def row = []
    def field = ''
    def quoted = false
    for (i in 0..<text.length()) {
        def c = text[i]
        if (c == '"') {
            quoted = !quoted
        } else if (quoted) {
            field += c
        } else if (c == ',' || c == '\n') {
            row << field.trim()
            field = ''
            if (c == '\n') {
                rows << row
                row = []
            }
        } else {
            field += c
        }
    }
    rows
}
def work() {
    def total = 0
    for (row in parseCsv('1042, "Lovelace, Ada",ada@example.org, London ,12.50\n' * 10000)) {
        total += row[1].length() + row[2].indexOf('@') + row[3].length()
    }
    total
}
