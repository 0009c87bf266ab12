const ROUTES = ['/', '/about', '/shop', '/shop/:category', '/shop/:category/:item', '/users/:id/orders', '/users/:id/orders/:order'].map(path => path.split('/'));
const PATHS = ['/about', '/shop/tea', '/shop/tea/green-', '/users/17/orders/', '/missing/page/'];
function parameters(route, parts) {
    if (route.length !== parts.length) return null;
    const found = {};
    for (let i = 0; i < route.length; i++) {
        if (route[i].startsWith(':')) found[route[i].slice(1)] = parts[i]; else if (route[i] !== parts[i]) return null;
    }
    return found;
}
function work() {
    let size = 0;
    for (let i = 0; i < 10000; i++) {
        const target = (PATHS[i % 5] + (i % 5 > 1 ? i : '') + '?q=black%20tea&page=' + i % 9).split('?');
        const query = {};
        for (const pair of target[1].split('&')) {
            const sides = pair.split('=');
            query[sides[0]] = decodeURIComponent(sides[1]);
        }
        const parts = target[0].split('/');
        for (const route of ROUTES) {
            const found = parameters(route, parts);
            if (found !== null) {
                size += Object.keys(found).length + `${target[0]}?q=${encodeURIComponent(query.q)}&page=${parseInt(query.page) + 1}`.length;
                break;
            }
        }
    }
    return size;
}
