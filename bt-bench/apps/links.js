const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};
const escape = text => text.replace(/[&<>"']/g, character => ENTITIES[character]);
function queryOf(text) {
    const query = {};
    for (const pair of text.split('&')) {
        const parts = pair.split('=');
        query[parts[0]] = decodeURIComponent(parts[1] ?? '');
    }
    return query;
}
function link(query, changes) {
    return '?' + Object.entries({...query, ...changes}).map(entry => entry[0] + '=' + encodeURIComponent(entry[1])).join('&');
}
function work() {
    let size = 0;
    for (let i = 0; i < 1500; i++) {
        const query = queryOf('q=th%C3%A9%20vert&sort=price&colour=green&page=' + (1 + i % 40));
        const page = Number(query.page);
        const links = [];
        for (let number = Math.max(1, page - 2); number <= Math.min(40, page + 2); number++) {
            links.push(number === page ? `<b>${number}</b>` : `<a href="${escape(link(query, {page: number}))}">${number}</a>`);
        }
        size += links.join(' ').length;
    }
    return size;
}
