const PHRASES = {
    en: {cart: {title: 'Your cart', items: 'one item|:count items', greeting: 'Welcome back, :name'}, order: {sent: 'Order :id left on :day'}},
    de: {cart: {title: 'Ihr Warenkorb', items: 'ein Artikel|:count Artikel'}, order: {sent: 'Bestellung :id ging am :day hinaus'}},
    'de-CH': {cart: {greeting: 'Grüezi :name'}},
};
const KEYS = ['cart.title', 'cart.items', 'cart.greeting', 'order.sent', 'order.lost'];
function lookUp(locale, key) {
    let node = PHRASES[locale];
    for (const part of key.split('.')) {
        if (!node) return null;
        node = node[part];
    }
    return node;
}
function translate(locale, key, values) {
    let phrase = lookUp(locale, key) ?? lookUp(locale.slice(0, 2), key) ?? lookUp('en', key) ?? key;
    if (phrase.includes('|')) phrase = phrase.split('|')[values.count === 1 ? 0 : 1];
    for (const name in values) phrase = phrase.replaceAll(':' + name, String(values[name]));
    return phrase;
}
function work() {
    let size = 0;
    for (let i = 0; i < 2000; i++) {
        const locale = ['en', 'de', 'de-CH', 'fr'][i % 4];
        for (const key of KEYS) size += translate(locale, key, {count: i % 3, name: 'Customer ' + i, id: 7000 + i, day: '4.3.'}).length;
    }
    return size;
}
