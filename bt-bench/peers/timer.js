// Times one workload in Node, by the method of dev.bt.bench.Timing.
const fs = require('node:fs');
const vm = require('node:vm');

const [file, warmMs, measureMs] = process.argv.slice(2);
// Inside a function its top-level variables are as quick as those of a module.
const work = vm.runInThisContext(`(() => {${fs.readFileSync(file, 'utf8')}\nreturn work; })()`, file);

let answer;
let calls;
for (const ms of [warmMs, measureMs]) {
    calls = [];
    const end = performance.now() + Number(ms);
    do {
        const start = performance.now();
        answer = work();
        calls.push(performance.now() - start);
    } while (performance.now() < end);
}
calls.sort((a, b) => a - b);
console.log(`${answer} ${calls[calls.length >> 1]}`);
