// As survey.bt.
const DAY = 86400000;
const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};
const CHARACTERS = Object.fromEntries(Object.entries(ENTITIES).map(([character, entity]) => [entity, character]));
const CENTS = new Intl.NumberFormat('en-US', {minimumFractionDigits: 2, maximumFractionDigits: 2});
const BERLIN_HOUR = new Intl.DateTimeFormat('en-GB', {timeZone: 'Europe/Berlin', hour: 'numeric', hourCycle: 'h23'});
const LONG_DATE = new Intl.DateTimeFormat('en-US', {dateStyle: 'long'});
const yearday = date => Math.floor((date - Date.UTC(date.getFullYear(), 0, 0)) / DAY);
const prepared = (input, value) => (input === 'date' ? new Date(value * 1000) : value);

for (const cell of cells) {
    const pairs = JSON.parse(require('node:fs').readFileSync(cell.file, 'utf8'));
    cell.xs = pairs.map(pair => prepared(cell.input, pair[0]));
    cell.ys = pairs.map(pair => prepared(cell.input, pair[1]));
    cell.answer = JSON.stringify(cell.work(cell.xs, cell.ys));
    cell.calls = 1;
}
const nanos = () => performance.now() * 1e6;
for (let round = 0; round < ROUNDS; round++) {
    for (const cell of cells) {
        const end = nanos() + TURN_NANOS;
        cell.times = [];
        while (nanos() < end || cell.times.length === 0) {
            const start = nanos();
            for (let call = cell.calls; call > 0; call--) cell.work(cell.xs, cell.ys);
            const took = nanos() - start;
            if (took < BATCH_NANOS) cell.calls *= 2;
            else cell.times.push(took / cell.calls / cell.xs.length);
        }
    }
}
for (const cell of cells) console.log(`${cell.answer} ${cell.times.sort((a, b) => a - b)[cell.times.length >> 1]}`);
