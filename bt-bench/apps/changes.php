<?php
function account($i, $round) {
    return ['id' => $i, 'profile' => ['firstName' => 'User', 'lastName' => 'No. ' . ($i + $round * ($i % 2)), 'homeCity' => $i % 5 == $round ? 'Lyon' : 'Graz'],
        'limits' => ['maxOrders' => 10 + $round * ($i % 3), 'dailyCents' => 5000], 'isActive' => $i % 7 != $round];
}
function snake($name) { return strtolower(preg_replace('/([a-z])([A-Z])/', '$1_$2', $name)); }
function flatten($value, $prefix, &$flat = []) {
    foreach ($value as $key => $inner) {
        if (is_array($inner)) flatten($inner, $prefix . snake($key) . '.', $flat);
        else $flat[$prefix . snake($key)] = $inner;
    }
    return $flat;
}
function work() {
    $size = 0;
    for ($i = 0; $i < 1500; $i++) {
        $before = flatten(account($i, 0), '');
        $after = flatten(account($i, 1), '');
        $changed = array_filter($after, fn($value, $key) => $before[$key] !== $value, ARRAY_FILTER_USE_BOTH);
        foreach ($changed as $key => $value) $size += strlen("$key: " . json_encode($before[$key]) . ' -> ' . json_encode($value));
    }
    return $size;
}
