const PATHS = ['/', '/shop/green-tea', '/cart?item=12', '/static/site.css', '/api/orders/5512', '/about'];
const LINES = [];
for (let i = 0; i < 6000; i++) {
    LINES.push(`192.0.2.${i % 200} - - [04/Mar/2031:${10 + i % 12}:${10 + i % 50}:07 +0000] "${i % 7 === 0 ? 'POST' : 'GET'} ${PATHS[i % 6]} HTTP/1.1" ${i % 31 === 0 ? 404 : 200} ${300 + i % 9000}`);
}
function work() {
    const visitors = new Map();
    const hours = new Map();
    let missing = 0;
    for (const line of LINES) {
        const parts = line.match(/^(\S+) \S+ \S+ \[[^:]+:(\d+)[^\]]*\] "(\w+) (\S+) [^"]*" (\d{3}) (\d+)$/);
        if (!parts || parts[4].startsWith('/static/')) continue;
        if (parts[5] === '404') missing++;
        visitors.set(parts[1], (visitors.get(parts[1]) ?? 0) + 1);
        hours.set(parts[2] + 'h', (hours.get(parts[2] + 'h') ?? 0) + Number(parts[6]));
    }
    return missing + visitors.size + Math.max(...hours.values());
}
