<?php
function work() {
    $total = 0;
    for ($i = 0; $i < 10000; $i++) {
        $line = '10.0.' . $i % 256 . ".7 user$i@example.org \"GET /Shop/Item_$i?ref=Mail HTTP/1.1\" " . (200 + $i % 5 * 100) . ' ' . $i * 3;
        preg_match('/^(\S+) (\S+) "(GET|POST) ([^ ?]+)\S* [^"]+" (\d{3}) (\d+)$/', $line, $parts);
        if (preg_match('/^[\w.+-]+@[\w-]+\.[a-z]{2,}$/i', $parts[2])) $total += (int) $parts[5];
        $total += strlen(preg_replace('/[^a-z0-9]+/', '-', strtolower($parts[4])));
    }
    return $total;
}
