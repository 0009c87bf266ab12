const WORDS = 'Your order of loose green tea has left our warehouse and should reach you within three working days'.split(' ');
const LETTERS = [];
for (let i = 0; i < 300; i++) {
    const words = [];
    for (let n = 0; n < 120; n++) words.push(WORDS[(n * (1 + i % 5) + i) % WORDS.length]);
    LETTERS.push(words.join(' '));
}
function wrap(text, width) {
    const lines = [];
    let line = '';
    for (const word of text.split(' ')) {
        if (line.length + word.length >= width) {
            lines.push(line);
            line = '';
        }
        line += (line === '' ? '' : ' ') + word;
    }
    lines.push(line);
    return lines;
}
function work() {
    let size = 0;
    for (const letter of LETTERS) {
        let body = '+' + '-'.repeat(62) + '+\n';
        wrap(letter, 56).forEach((line, number) => { body += `| ${String(number + 1).padStart(2, '0')}  ${line.padEnd(56)} |\n`; });
        size += body.replaceAll('\n', '\r\n').length;
    }
    return size;
}
