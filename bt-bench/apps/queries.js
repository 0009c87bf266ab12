const COLUMNS = {price: 'p.price', name: 'p.name', stock: 's.count', added: 'p.added_at'};
const OPERATORS = {gt: '>', lt: '<', eq: '=', like: 'LIKE'};
function statement(request) {
    const conditions = [];
    const values = [];
    for (const name in request) {
        const found = name.match(/^filter\[(\w+)\]\[(\w+)\]$/);
        if (!found || !Object.hasOwn(COLUMNS, found[1]) || !Object.hasOwn(OPERATORS, found[2])) continue;
        conditions.push(COLUMNS[found[1]] + ' ' + OPERATORS[found[2]] + ' ?');
        values.push(found[2] === 'like' ? '%' + request[name] + '%' : Number(request[name]));
    }
    const order = request.sort.split(',').map(key => key.startsWith('-') ? COLUMNS[key.slice(1)] + ' DESC' : COLUMNS[key]);
    const page = Number(request.page) > 1 ? Number(request.page) : 1;
    return {sql: `SELECT * FROM products p JOIN stock s USING (id) WHERE ${conditions.join(' AND ')} ORDER BY ${order.join(', ')} LIMIT 25 OFFSET ${(page - 1) * 25}`, values};
}
function work() {
    let size = 0;
    for (let i = 0; i < 4000; i++) {
        const request = {sort: i % 2 === 0 ? '-price,name' : 'added', page: String(i % 12), 'filter[price][lt]': String(100 + i), 'filter[name][like]': 'tea ' + i % 9};
        request[i % 3 === 0 ? 'filter[secret][eq]' : 'filter[stock][gt]'] = '0';
        size += JSON.stringify(statement(request)).length;
    }
    return size;
}
