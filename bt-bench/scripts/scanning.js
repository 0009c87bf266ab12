function parseCsv(text) {
    var rows = [];
    var row = [];
    var field = '';
    var quoted = false;
    for (var i = 0; i < text.length; i++) {
        var c = text.charAt(i);
        if (c === '"') {
            quoted = !quoted;
        } else if (quoted) {
            field += c;
        } else if (c === ',' || c === '\n') {
            row.push(field.trim());
            field = '';
            if (c === '\n') {
                rows.push(row);
                row = [];
            }
        } else {
            field += c;
        }
    }
    return rows;
}
function work() {
    var total = 0;
    parseCsv(new Array(10001).join('1042, "Lovelace, Ada",ada@example.org, London ,12.50\n')).forEach(function (row) {
        total += row[1].length + row[2].indexOf('@') + row[3].length;
    });
    return total;
}
