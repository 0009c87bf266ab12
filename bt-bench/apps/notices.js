const TEXTS = {
    en: {one: '{name}, one parcel is on its way to {city}.', many: '{name}, {count} parcels worth {total} are on their way to {city}.'},
    de: {one: '{name}, ein Paket ist auf dem Weg nach {city}.', many: '{name}, {count} Pakete für {total} sind auf dem Weg nach {city}.'},
};
const ACCEPTED = ['de-CH,de;q=0.9,en;q=0.8', 'en-GB,en;q=0.9', 'fr-FR, fr;q=0.9, DE;q=0.5', 'ja'];
const MONEY = new Intl.NumberFormat('en-US', {minimumFractionDigits: 2, maximumFractionDigits: 2});
function language(header) {
    return header.split(',').map(entry => entry.trim().slice(0, 2).toLowerCase()).find(code => code in TEXTS) ?? 'en';
}
function work() {
    let size = 0;
    for (let i = 0; i < 8000; i++) {
        const values = {name: 'Customer ' + i, count: 1 + i % 4, total: MONEY.format(i * 1.25), city: i % 2 === 0 ? 'Zürich' : 'Leeds'};
        const text = TEXTS[language(ACCEPTED[i % 4])][values.count === 1 ? 'one' : 'many'];
        size += text.replace(/\{(\w+)\}/g, (whole, key) => values[key]).length;
    }
    return size;
}
