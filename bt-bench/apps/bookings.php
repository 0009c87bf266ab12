<?php
const ROOMS = ['single' => ['rate' => 79.5, 'beds' => 1], 'double' => ['rate' => 112.25, 'beds' => 2], 'suite' => ['rate' => 240.0, 'beds' => 4]];
function work() {
    $kinds = array_keys(ROOMS);
    $months = [];
    for ($i = 0; $i < 4000; $i++) {
        $arrival = strtotime(sprintf('2031-%02d-%02d', $i % 12 + 1, $i % 28 + 1));
        $room = ROOMS[$kinds[$i % 3]];
        for ($night = 0; $night < $i % 4 + 1; $night++) {
            $day = $arrival + $night * 86400;
            $key = gmdate('Y-m', $day);
            $months[$key] ??= ['guests' => 0, 'income' => 0.0];
            $months[$key]['guests'] += $room['beds'];
            $months[$key]['income'] += (int) gmdate('j', $day) > 20 ? $room['rate'] * 2 : $room['rate'];
        }
    }
    ksort($months);
    $lines = array_map(fn($key) => sprintf('%s: %d guests, %.2f', $key, $months[$key]['guests'], $months[$key]['income']), array_keys($months));
    return strlen(implode("\n", $lines)) + $months['2031-06']['guests'];
}
