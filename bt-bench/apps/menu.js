const PAGES = [];
for (let i = 1; i <= 120; i++) PAGES.push({id: i, parent: i < 7 ? 0 : Math.trunc(i / 4), title: 'Tips & tricks ' + i, slug: 'tips-' + i, hidden: i % 17 === 0});
const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};
const escape = text => text.replace(/[&<>"']/g, character => ENTITIES[character]);
function branch(children, parent, prefix, current) {
    const pages = children.get(parent);
    if (!pages) return '';
    let out = '<ul>';
    for (const page of pages) {
        const href = prefix + '/' + page.slug;
        out += `<li${page.id === current ? ' class="here"' : ''}><a href="${href}">${escape(page.title)}</a>${branch(children, page.id, href, current)}</li>`;
    }
    return out + '</ul>';
}
function work() {
    let size = 0;
    for (let current = 0; current < 200; current++) size += branch(Map.groupBy(PAGES.filter(page => !page.hidden), page => page.parent), 0, '', current).length;
    return size;
}
