<?php
$longest = 0;
for ($start = 1; $start <= 30000; $start++) {
    $n = $start;
    $steps = 0;
    while ($n != 1) {
        $n = $n % 2 == 0 ? $n >> 1 : 3 * $n + 1;
        $steps++;
    }
    if ($steps > $longest) $longest = $steps;
}
return $longest;
