const EVENTS = [];
for (let i = 0; i < 3000; i++) {
    EVENTS.push(JSON.stringify({id: 'evt_' + i % 2800, type: ['order.paid', 'order.refunded', 'user.created'][i % 3], data: {account: 'acct_' + i % 90, lines: [{sku: 'A' + i % 40, cents: 100 + i, count: 2}, {sku: 'B7', cents: 250, count: 1}]}}));
}
function work() {
    const seen = new Set();
    const balances = new Map();
    let size = 0;
    for (const body of EVENTS) {
        const event = JSON.parse(body);
        if (seen.has(event.id) || !event.type.startsWith('order.')) continue;
        seen.add(event.id);
        const cents = event.data.lines.reduce((sum, line) => sum + line.cents * line.count, 0);
        const account = event.data.account;
        balances.set(account, (balances.get(account) ?? 0) + (event.type === 'order.paid' ? cents : -cents));
        size += JSON.stringify({received: event.id, account, balance: balances.get(account)}).length;
    }
    return size;
}
