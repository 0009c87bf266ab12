<?php
const PATHS = ['/', '/shop/green-tea', '/cart?item=12', '/static/site.css', '/api/orders/5512', '/about'];
$lines = [];
for ($i = 0; $i < 6000; $i++) {
    $lines[] = sprintf('192.0.2.%d - - [04/Mar/2031:%d:%d:07 +0000] "%s %s HTTP/1.1" %d %d', $i % 200, 10 + $i % 12, 10 + $i % 50, $i % 7 == 0 ? 'POST' : 'GET', PATHS[$i % 6], $i % 31 == 0 ? 404 : 200, 300 + $i % 9000);
}
function work() {
    $visitors = [];
    $hours = [];
    $missing = 0;
    foreach ($GLOBALS['lines'] as $line) {
        if (!preg_match('/^(\S+) \S+ \S+ \[[^:]+:(\d+)[^\]]*\] "(\w+) (\S+) [^"]*" (\d{3}) (\d+)$/', $line, $parts) || str_starts_with($parts[4], '/static/')) continue;
        if ($parts[5] === '404') $missing++;
        $visitors[$parts[1]] = ($visitors[$parts[1]] ?? 0) + 1;
        $hours[$parts[2] . 'h'] = ($hours[$parts[2] . 'h'] ?? 0) + (int) $parts[6];
    }
    return $missing + count($visitors) + max($hours);
}
