const NAMES = ['Grüner Tee', 'Café crème', 'Чёрный чай', '抹茶ラテ', 'Piña colada', 'Smørrebrød'];
const TEXTS = {de: {left: 'Nur noch {count} Stück von {name}', price: 'Preis'}, ru: {left: 'Осталось {count} шт. товара {name}', price: 'Цена'}};
const ITEMS = [];
for (let i = 0; i < 3000; i++) ITEMS.push({id: i, name: NAMES[i % 6] + ' ' + i % 70, cents: 199 + i * 37 % 90000, stock: i % 9});
const EUROS = new Intl.NumberFormat('de-DE', {minimumFractionDigits: 2});
const translate = (language, key, values) => TEXTS[language][key].replace(/\{(\w+)\}/g, (whole, name) => values[name]);
const price = cents => EUROS.format(cents / 100) + ' €';
function work() {
    let size = 0;
    for (const language of ['de', 'ru']) {
        const cards = [];
        for (const item of ITEMS) {
            const note = item.stock < 3 ? translate(language, 'left', {count: item.stock, name: item.name}) : '';
            cards.push(`${item.name.toUpperCase()} – ${TEXTS[language].price}: ${price(item.cents)} ${note}`.trim());
        }
        size += cards.join('\n').length;
    }
    return size;
}
