const PRICES = {};
for (let i = 0; i < 60; i++) PRICES['sku-' + i] = {name: 'Blend no. ' + i, cents: 350 + i * 45, tax: i % 3 === 0 ? 'reduced' : 'standard'};
const RATES = {reduced: 7, standard: 19};
class Cart {
    #counts = new Map();
    add(sku, count) { this.#counts.set(sku, (this.#counts.get(sku) ?? 0) + count); }
    lines() { return [...this.#counts].map(([sku, count]) => ({item: PRICES[sku], count, cents: PRICES[sku].cents * count})); }
}
function money(cents) { return (cents / 100).toFixed(2) + ' EUR'; }
function work() {
    let size = 0;
    for (let order = 0; order < 2500; order++) {
        const cart = new Cart();
        for (let i = 0; i < 3 + order % 5; i++) cart.add('sku-' + (order * 7 + i * i) % 60, 1 + i % 3);
        const lines = cart.lines().sort((a, b) => b.cents - a.cents);
        const net = lines.reduce((sum, line) => sum + line.cents, 0);
        const tax = lines.reduce((sum, line) => sum + Math.trunc(line.cents * RATES[line.item.tax] / 100), 0);
        const text = lines.map(line => `${line.count} x ${line.item.name}: ${money(line.cents)}`).join('\n');
        size += `${text}\nShipping: ${net > 15000 ? 'free' : money(490)}\nTotal: ${money(net + tax)}`.length;
    }
    return size;
}
