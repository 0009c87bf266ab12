const ROOMS = {single: {rate: 79.5, beds: 1}, double: {rate: 112.25, beds: 2}, suite: {rate: 240.0, beds: 4}};
function work() {
    const kinds = Object.keys(ROOMS);
    const months = {};
    for (let i = 0; i < 4000; i++) {
        const arrival = Date.parse('2031-' + String(i % 12 + 1).padStart(2, '0') + '-' + String(i % 28 + 1).padStart(2, '0'));
        const room = ROOMS[kinds[i % 3]];
        for (let night = 0; night < i % 4 + 1; night++) {
            const day = new Date(arrival + night * 86400000);
            const key = day.getUTCFullYear() + '-' + String(day.getUTCMonth() + 1).padStart(2, '0');
            months[key] ??= {guests: 0, income: 0};
            months[key].guests += room.beds;
            months[key].income += day.getUTCDate() > 20 ? room.rate * 2 : room.rate;
        }
    }
    const lines = Object.keys(months).sort().map(key => `${key}: ${months[key].guests} guests, ${months[key].income.toFixed(2)}`);
    return lines.join('\n').length + months['2031-06'].guests;
}
