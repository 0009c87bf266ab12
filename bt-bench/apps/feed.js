const POSTS = [];
for (let i = 0; i < 400; i++) {
    POSTS.push({
        id: i,
        title: `Notes on leaf & water, part ${i}`,
        body: `<p>We brewed <em>batch ${i}</em> at ${70 + i % 30} degrees.</p>\n<p>It came out <a href="/taste/${i}">mild</a>,  sweet and a little grassy, much as last year's did.</p>`,
        tags: ['green', 'black', 'tools', 'water'].slice(i % 3, 2 + i % 3),
        draft: i % 11 === 0,
    });
}
const ENTITIES = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};
const escape = text => text.replace(/[&<>"']/g, character => ENTITIES[character]);
function summary(body, most) {
    const text = body.replace(/<[^>]+>/g, '').replace(/\s+/g, ' ').trim();
    if (text.length <= most) return text;
    const cut = text.slice(0, most);
    return cut.slice(0, cut.lastIndexOf(' ')) + '...';
}
function item(post) {
    const categories = post.tags.map(tag => `<category>${tag}</category>`).join('');
    const about = summary(post.body, 80);
    return `<item><title>${escape(post.title)}</title><link>https://example.com/posts/${post.id}</link>${categories}<description>${escape(about)}</description></item>`;
}
function work() {
    let size = 0;
    for (const tag of ['green', 'black', 'tools', 'water']) {
        for (let round = 0; round < 4; round++) {
            const items = POSTS.filter(post => !post.draft && post.tags.includes(tag)).reverse().map(item);
            size += ('<rss version="2.0"><channel>' + items.join('\n') + '</channel></rss>').length;
        }
    }
    return size;
}
