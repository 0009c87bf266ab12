function work() {
    var text = '';
    for (var i = 0; i < 200000; i++) text += 'w' + (i * 7919 % 5003) + ' ';
    var counts = {};
    text.split(' ').forEach(function (word) { counts[word] = (counts[word] || 0) + 1; });
    return Object.keys(counts).length;
}
