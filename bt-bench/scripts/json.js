function work() {
    var users = [];
    for (var i = 0; i < 20000; i++) users.push({id: i, name: 'user ' + i, tags: ['a', 'b'], ok: true});
    return JSON.parse(JSON.stringify(users)).length;
}
