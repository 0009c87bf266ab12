<?php
function matrix($n, $seed) {
    $rows = [];
    for ($i = 0; $i < $n; $i++) {
        $row = [];
        for ($j = 0; $j < $n; $j++) $row[] = ($i * $seed + $j) % 17;
        $rows[] = $row;
    }
    return $rows;
}
function work() {
    $n = 140;
    $a = matrix($n, 3);
    $b = matrix($n, 5);
    $c = matrix($n, 0);
    for ($i = 0; $i < $n; $i++) {
        for ($j = 0; $j < $n; $j++) {
            for ($k = 0; $k < $n; $k++) $c[$i][$j] += $a[$i][$k] * $b[$k][$j];
        }
    }
    $trace = 0;
    for ($i = 0; $i < $n; $i++) $trace += $c[$i][$i];
    return $trace;
}
