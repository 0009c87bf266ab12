function work() {
    var byMonth = {};
    var total = 0;
    for (var i = 0; i < 10000; i++) {
        var placed = new Date((1700000000 + i * 9973) * 1000).toISOString();
        var month = placed.slice(0, 7);
        byMonth[month] = (byMonth[month] || 0) + 1;
        var due = new Date(placed);
        due.setDate(due.getDate() + 30);
        total += due.getDate() + due.getHours();
    }
    return total * 100 + Object.keys(byMonth).length;
}
