var ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};
function escapeHtml(text) {
    return text.replace(/[&<>"']/g, function (c) { return ENTITIES[c]; });
}
function work() {
    var page = '';
    for (var i = 0; i < 50000; i++) {
        var name = 'Tom & <Jerry> ' + i;
        page += '<tr><td>' + i + '</td><td>' + escapeHtml(name) + '</td></tr>';
    }
    return page.length;
}
