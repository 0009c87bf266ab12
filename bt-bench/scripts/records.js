function revenue(count) {
    var rows = [];
    for (var i = 0; i < count; i++) rows.push({id: i, group: i % 7, price: i % 100});
    return rows.filter(function (row) { return row.group != 3; })
        .map(function (row) { return row.price * 2; })
        .reduce(function (a, b) { return a + b; }, 0);
}
function work() {
    var total = 0;
    for (var n = 0; n < 100; n++) total += revenue(1000);
    return total;
}
