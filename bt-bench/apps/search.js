const WORDS = 'Green black tea pot cup steel glass large small Organic leaf set gift the and with for'.split(' ');
const IGNORED = ['the', 'and', 'with', 'for'];
const TITLES = [];
for (let i = 0; i < 4000; i++) TITLES.push([1, 3, 5, 7, 11, 13].map(step => WORDS[(i * step + i % 13) % 17]).join(' ') + ', model m' + i % 400);
function terms(text) { return new Set(text.toLowerCase().split(/[^a-z0-9]+/).filter(word => !IGNORED.includes(word))); }
function work() {
    const index = new Map();
    TITLES.forEach((title, id) => {
        for (const term of terms(title)) {
            if (!index.has(term)) index.set(term, []);
            index.get(term).push(id);
        }
    });
    let total = 0;
    for (let i = 0; i < 10; i++) {
        const scores = new Map();
        for (const term of terms(WORDS[i] + ' for ' + WORDS[i + 2] + ' M' + i)) {
            for (const id of index.get(term)) scores.set(id, (scores.get(id) ?? 0) + 1);
        }
        const best = [...scores.keys()].filter(id => scores.get(id) > 1);
        best.sort((a, b) => scores.get(b) - scores.get(a) || a - b);
        total += best.slice(0, 10).reduce((sum, id) => sum + id, 0);
    }
    return total;
}
