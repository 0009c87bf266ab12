<?php
$requests = [];
for ($i = 0; $i < 3000; $i++) {
    $requests[] = "Host: shop.example\r\nAccept-Language: de-CH, fr;q=0." . (1 + $i % 9) . ", en;q=0.5\r\nCookie: theme=dark; cart=$i; seen=a%2Cb\r\nIf-None-Match: \"v" . $i % 4 . "\"\r\nRange: bytes=$i-" . ($i + 499);
}
define('REQUESTS', $requests);
function pairs($text, $between, $within) {
    $found = [];
    foreach (explode($between, $text) as $piece) {
        $sides = explode($within, $piece, 2);
        $found[strtolower(trim($sides[0]))] = trim($sides[1]);
    }
    return $found;
}
function language($accepted) {
    $choices = array_map(function ($choice) {
        $parts = explode(';q=', trim($choice));
        return ['code' => substr($parts[0], 0, 2), 'weight' => (float) ($parts[1] ?? '1')];
    }, explode(',', $accepted));
    usort($choices, fn($a, $b) => $b['weight'] <=> $a['weight']);
    return array_find($choices, fn($choice) => in_array($choice['code'], ['en', 'fr'], true))['code'];
}
function work() {
    $total = 0;
    foreach (REQUESTS as $request) {
        $headers = pairs($request, "\r\n", ':');
        if ($headers['if-none-match'] === '"v0"') continue;
        preg_match('/^bytes=(\d+)-(\d+)$/', $headers['range'], $range);
        $total += (int) $range[2] - (int) $range[1] + (int) pairs($headers['cookie'], ';', '=')['cart'] + (language($headers['accept-language']) === 'fr' ? 1 : 0);
    }
    return $total;
}
