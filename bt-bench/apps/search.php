<?php
define('WORDS', explode(' ', 'Green black tea pot cup steel glass large small Organic leaf set gift the and with for'));
const IGNORED = ['the', 'and', 'with', 'for'];
$titles = [];
for ($i = 0; $i < 4000; $i++) $titles[] = implode(' ', array_map(fn($step) => WORDS[($i * $step + $i % 13) % 17], [1, 3, 5, 7, 11, 13])) . ', model m' . $i % 400;
function terms($text) { return array_unique(array_filter(preg_split('/[^a-z0-9]+/', strtolower($text)), fn($word) => !in_array($word, IGNORED, true))); }
function work() {
    $index = [];
    foreach ($GLOBALS['titles'] as $id => $title) {
        foreach (terms($title) as $term) $index[$term][] = $id;
    }
    $total = 0;
    for ($i = 0; $i < 10; $i++) {
        $scores = [];
        foreach (terms(WORDS[$i] . ' for ' . WORDS[$i + 2] . " M$i") as $term) {
            foreach ($index[$term] as $id) $scores[$id] = ($scores[$id] ?? 0) + 1;
        }
        $best = array_keys(array_filter($scores, fn($score) => $score > 1));
        usort($best, fn($a, $b) => $scores[$b] - $scores[$a] ?: $a - $b);
        $total += array_sum(array_slice($best, 0, 10));
    }
    return $total;
}
