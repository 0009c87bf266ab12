<?php
function query_of($text) {
    $query = [];
    foreach (explode('&', $text) as $pair) {
        $parts = explode('=', $pair);
        $query[$parts[0]] = rawurldecode($parts[1] ?? '');
    }
    return $query;
}
function link_to($query, $changes) {
    $all = array_merge($query, $changes);
    return '?' . implode('&', array_map(fn($key, $value) => $key . '=' . rawurlencode((string) $value), array_keys($all), $all));
}
function work() {
    $size = 0;
    for ($i = 0; $i < 1500; $i++) {
        $query = query_of('q=th%C3%A9%20vert&sort=price&colour=green&page=' . (1 + $i % 40));
        $page = (int) $query['page'];
        $links = [];
        for ($number = max(1, $page - 2); $number <= min(40, $page + 2); $number++) {
            $links[] = $number == $page ? "<b>$number</b>" : '<a href="' . htmlspecialchars(link_to($query, ['page' => $number])) . "\">$number</a>";
        }
        $size += strlen(implode(' ', $links));
    }
    return $size;
}
