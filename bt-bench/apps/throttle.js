const HITS = [];
for (let i = 0; i < 20000; i++) HITS.push({at: 1900000000 + Math.floor(i / 20), client: '10.0.' + i * 7 % 13 + '.' + i * i % 41, path: '/api/' + ['search', 'cart', 'login'][i % 3]});
function work() {
    const windows = new Map();
    const refused = new Map();
    HITS.forEach((hit, n) => {
        const key = `${hit.client} ${hit.path}`;
        const times = windows.get(key) ?? [];
        while (times.length > 0 && times[0] <= hit.at - 60) times.shift();
        if (times.length >= 3) {
            refused.set(hit.client, (refused.get(hit.client) ?? 0) + 1);
        } else {
            times.push(hit.at);
            windows.set(key, times);
        }
        if (n % 2000 === 1999) {
            for (const [name, kept] of windows) if (kept.at(-1) <= hit.at - 30) windows.delete(name);
        }
    });
    const worst = [...refused].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, 5);
    return windows.size + worst.reduce((sum, entry) => sum + entry[1], 0);
}
