<?php
$seed = 0;
$wins = 0;
function roll() {
    global $seed;
    $seed = $seed * 48271 % 2147483647;
    return $seed % 6 + 1;
}
function work() {
    global $seed, $wins;
    $seed = 42;
    $wins = 0;
    for ($i = 0; $i < 1000000; $i++) {
        if (roll() + roll() == 7) $wins++;
    }
    return $wins;
}
