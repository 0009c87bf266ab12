const POST = '# Notes on batch \nWe tried **three** teas & liked two <really>.\n\n- green, see [the shop](/shop/green)\n- black, which was **strong**\n\nMore next week.';
const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};
function inline(text) {
    return text.replace(/[&<>"']/g, c => ENTITIES[c]).replace(/\*\*([^*]+)\*\*/g, '<b>$1</b>').replace(/\[([^\]]+)\]\(([^)]+)\)/g, '<a href="$2">$1</a>');
}
function work() {
    let size = 0;
    for (let i = 0; i < 4000; i++) {
        const blocks = [];
        for (const line of POST.replaceAll('batch ', 'batch ' + i).split('\n')) {
            if (line.startsWith('# ')) blocks.push('<h1>' + inline(line.slice(2)) + '</h1>');
            else if (line.startsWith('- ')) blocks.push('<li>' + inline(line.slice(2)) + '</li>');
            else if (line.trim() !== '') blocks.push('<p>' + inline(line) + '</p>');
        }
        const page = blocks.join('\n');
        size += page.length + page.replace(/<[^>]*>/g, '').slice(0, 80).lastIndexOf(' ');
    }
    return size;
}
