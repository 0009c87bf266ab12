const ZONES = {DE: 'home', AT: 'near', NL: 'near', FR: 'near', GB: 'far', US: 'far'};
const CARRIERS = [
    {name: 'Post', base: {home: 490, near: 990, far: 1890}, per_kilo: 60, heaviest: 10000},
    {name: 'Express', base: {home: 990, near: 1790, far: 3490}, per_kilo: 120, heaviest: 30000},
    {name: 'Freight', base: {home: 2900, near: 4900}, per_kilo: 15, heaviest: 500000},
];
const ORDERS = [];
for (let i = 0; i < 3000; i++) {
    const items = [];
    for (let n = 0; n < 1 + i % 5; n++) items.push({grams: 150 + (i * 37 + n * 911) % 4000, count: 1 + n % 3, fragile: (i + n) % 9 === 0});
    ORDERS.push({country: ['de', 'AT', 'nl', 'FR', 'gb', 'US'][i % 6], postcode: ` ${10000 + i * 29 % 89999} `, items});
}
function quotes(order) {
    const zone = ZONES[order.country.toUpperCase()];
    const grams = order.items.reduce((sum, item) => sum + item.grams * item.count, 0);
    const surcharge = (order.items.some(item => item.fragile) ? 250 : 0) + (zone === 'home' && order.postcode.trim().startsWith('25') ? 800 : 0);
    return CARRIERS.filter(carrier => zone in carrier.base && grams <= carrier.heaviest)
        .map(carrier => ({name: carrier.name, cents: carrier.base[zone] + Math.ceil(grams / 1000) * carrier.per_kilo + surcharge}))
        .sort((a, b) => a.cents - b.cents);
}
function work() {
    let size = 0;
    for (const order of ORDERS) {
        size += quotes(order).map(quote => `${quote.name}: ${(quote.cents / 100).toFixed(2)} EUR`).join(', ').length;
    }
    return size;
}
