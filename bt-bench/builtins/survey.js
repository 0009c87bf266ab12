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
    cell.medians = [];
}
const nanos = () => performance.now() * 1e6;
for (let round = 0; round < ROUNDS; round++) {
    for (const cell of cells) {
        const end = nanos() + TURN_NANOS;
        const times = [];
        while (nanos() < end || times.length === 0) {
            const start = nanos();
            for (let call = cell.calls; call > 0; call--) cell.work(cell.xs, cell.ys);
            const took = nanos() - start;
            if (took < BATCH_NANOS) cell.calls *= 2;
            else times.push(took / cell.calls / cell.xs.length);
        }
        cell.medians.push(times.sort((a, b) => a - b)[times.length >> 1]);
    }
}
for (const cell of cells) console.log(`${cell.answer} ${Math.min(...cell.medians.slice(-COUNTED_ROUNDS))}`);
