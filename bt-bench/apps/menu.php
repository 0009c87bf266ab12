<?php
$pages = [];
for ($i = 1; $i <= 120; $i++) $pages[] = ['id' => $i, 'parent' => $i < 7 ? 0 : intdiv($i, 4), 'title' => "Tips & tricks $i", 'slug' => "tips-$i", 'hidden' => $i % 17 == 0];
function branch($children, $parent, $prefix, $current) {
    if (!isset($children[$parent])) return '';
    $out = '<ul>';
    foreach ($children[$parent] as $page) {
        $href = $prefix . '/' . $page['slug'];
        $out .= '<li' . ($page['id'] === $current ? ' class="here"' : '') . "><a href=\"$href\">" . htmlspecialchars($page['title']) . '</a>' . branch($children, $page['id'], $href, $current) . '</li>';
    }
    return $out . '</ul>';
}
function work() {
    $size = 0;
    for ($current = 0; $current < 200; $current++) {
        $children = [];
        foreach (array_filter($GLOBALS['pages'], fn($page) => !$page['hidden']) as $page) $children[$page['parent']][] = $page;
        $size += strlen(branch($children, 0, '', $current));
    }
    return $size;
}
