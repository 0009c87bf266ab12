<?php
function work() {
    $byMonth = [];
    $total = 0;
    for ($i = 0; $i < 10000; $i++) {
        $placed = 1700000000 + $i * 9973;
        $month = date('Y-m', $placed);
        $byMonth[$month] = ($byMonth[$month] ?? 0) + 1;
        $due = (new DateTimeImmutable(date('Y-m-d H:i:s', $placed)))->add(new DateInterval('P30D'));
        $total += (int) $due->format('j') + (int) $due->format('G');
    }
    return $total * 100 + count($byMonth);
}
