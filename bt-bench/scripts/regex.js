function work() {
    var total = 0;
    for (var i = 0; i < 10000; i++) {
        var line = '10.0.' + i % 256 + '.7 user' + i + '@example.org "GET /Shop/Item_' + i + '?ref=Mail HTTP/1.1" '
            + (200 + i % 5 * 100) + ' ' + i * 3;
        var parts = line.match(/^(\S+) (\S+) "(GET|POST) ([^ ?]+)\S* [^"]+" (\d{3}) (\d+)$/);
        if (/^[\w.+-]+@[\w-]+\.[a-z]{2,}$/i.test(parts[2])) total += parseInt(parts[5], 10);
        total += parts[4].toLowerCase().replace(/[^a-z0-9]+/g, '-').length;
    }
    return total;
}
