<?php
$posts = [];
for ($i = 0; $i < 400; $i++) {
    $posts[] = [
        'id' => $i,
        'title' => "Notes on leaf & water, part $i",
        'body' => "<p>We brewed <em>batch $i</em> at " . (70 + $i % 30) . " degrees.</p>\n<p>It came out <a href=\"/taste/$i\">mild</a>,  sweet and a little grassy, much as last year's did.</p>",
        'tags' => array_slice(['green', 'black', 'tools', 'water'], $i % 3, 2),
        'draft' => $i % 11 === 0,
    ];
}
define('POSTS', $posts);
function summary($body, $most) {
    $text = trim(preg_replace('/\s+/', ' ', preg_replace('/<[^>]+>/', '', $body)));
    if (strlen($text) <= $most) return $text;
    $cut = substr($text, 0, $most);
    return substr($cut, 0, strrpos($cut, ' ')) . '...';
}
function item($post) {
    $categories = implode('', array_map(fn($tag) => "<category>$tag</category>", $post['tags']));
    $about = summary($post['body'], 80);
    return '<item><title>' . htmlspecialchars($post['title']) . "</title><link>https://example.com/posts/{$post['id']}</link>$categories<description>" . htmlspecialchars($about) . '</description></item>';
}
function work() {
    $size = 0;
    foreach (['green', 'black', 'tools', 'water'] as $tag) {
        for ($round = 0; $round < 4; $round++) {
            $items = array_map(item(...), array_reverse(array_filter(POSTS, fn($post) => !$post['draft'] && in_array($tag, $post['tags'], true))));
            $size += strlen('<rss version="2.0"><channel>' . implode("\n", $items) . '</channel></rss>');
        }
    }
    return $size;
}
