<?php
$hits = [];
for ($i = 0; $i < 20000; $i++) $hits[] = ['at' => 1900000000 + intdiv($i, 20), 'client' => '10.0.' . $i * 7 % 13 . '.' . $i * $i % 41, 'path' => '/api/' . ['search', 'cart', 'login'][$i % 3]];
define('HITS', $hits);
function work() {
    $windows = [];
    $refused = [];
    foreach (HITS as $n => $hit) {
        $key = "{$hit['client']} {$hit['path']}";
        $times = &$windows[$key];
        $times ??= [];
        while ($times && $times[0] <= $hit['at'] - 60) array_shift($times);
        if (count($times) >= 3) $refused[$hit['client']] = ($refused[$hit['client']] ?? 0) + 1;
        else $times[] = $hit['at'];
        if ($n % 2000 == 1999) {
            foreach ($windows as $name => $kept) if (array_last($kept) <= $hit['at'] - 30) unset($windows[$name]);
        }
    }
    uksort($refused, fn($a, $b) => $refused[$b] - $refused[$a] ?: strcmp($a, $b));
    return count($windows) + array_sum(array_slice($refused, 0, 5));
}
