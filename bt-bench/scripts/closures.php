<?php
function counter() {
    $count = 0;
    return function ($by) use (&$count) { return $count += $by; };
}
function adder($n) { return fn($x) => $x + $n; }
function compose($f, $g) { return fn($x) => $g($f($x)); }
function work() {
    $tally = counter();
    $halve = fn($x) => $x >> 1;
    for ($i = 0; $i < 50000; $i++) {
        $pipeline = compose(compose(adder($i % 10), $halve), adder(3));
        for ($j = 0; $j < 4; $j++) $tally($pipeline($j));
    }
    return $tally(0);
}
