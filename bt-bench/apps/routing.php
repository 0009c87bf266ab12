<?php
define('ROUTES', array_map(fn($path) => explode('/', $path), ['/', '/about', '/shop', '/shop/:category', '/shop/:category/:item', '/users/:id/orders', '/users/:id/orders/:order']));
const PATHS = ['/about', '/shop/tea', '/shop/tea/green-', '/users/17/orders/', '/missing/page/'];
function parameters($route, $parts) {
    if (count($route) != count($parts)) return null;
    $found = [];
    foreach ($route as $i => $segment) {
        if (str_starts_with($segment, ':')) $found[substr($segment, 1)] = $parts[$i]; elseif ($segment !== $parts[$i]) return null;
    }
    return $found;
}
function work() {
    $size = 0;
    for ($i = 0; $i < 10000; $i++) {
        $target = explode('?', PATHS[$i % 5] . ($i % 5 > 1 ? $i : '') . '?q=black%20tea&page=' . $i % 9);
        $query = [];
        foreach (explode('&', $target[1]) as $pair) {
            $sides = explode('=', $pair);
            $query[$sides[0]] = rawurldecode($sides[1]);
        }
        $parts = explode('/', $target[0]);
        foreach (ROUTES as $route) {
            $found = parameters($route, $parts);
            if ($found !== null) {
                $size += count($found) + strlen("$target[0]?q=" . rawurlencode($query['q']) . '&page=' . ((int) $query['page'] + 1));
                break;
            }
        }
    }
    return $size;
}
