<?php
const POST = "# Notes on batch \nWe tried **three** teas & liked two <really>.\n\n- green, see [the shop](/shop/green)\n- black, which was **strong**\n\nMore next week.";
function inline($text) {
    return preg_replace('/\[([^\]]+)\]\(([^)]+)\)/', '<a href="$2">$1</a>', preg_replace('/\*\*([^*]+)\*\*/', '<b>$1</b>', htmlspecialchars($text)));
}
function work() {
    $size = 0;
    for ($i = 0; $i < 4000; $i++) {
        $blocks = [];
        foreach (explode("\n", str_replace('batch ', "batch $i", POST)) as $line) {
            if (str_starts_with($line, '# ')) $blocks[] = '<h1>' . inline(substr($line, 2)) . '</h1>';
            elseif (str_starts_with($line, '- ')) $blocks[] = '<li>' . inline(substr($line, 2)) . '</li>';
            elseif (trim($line) !== '') $blocks[] = '<p>' . inline($line) . '</p>';
        }
        $page = implode("\n", $blocks);
        $size += strlen($page) + strrpos(substr(strip_tags($page), 0, 80), ' ');
    }
    return $size;
}
