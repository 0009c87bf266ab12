<?php
const ZONES = ['DE' => 'home', 'AT' => 'near', 'NL' => 'near', 'FR' => 'near', 'GB' => 'far', 'US' => 'far'];
const CARRIERS = [
    ['name' => 'Post', 'base' => ['home' => 490, 'near' => 990, 'far' => 1890], 'per_kilo' => 60, 'heaviest' => 10000],
    ['name' => 'Express', 'base' => ['home' => 990, 'near' => 1790, 'far' => 3490], 'per_kilo' => 120, 'heaviest' => 30000],
    ['name' => 'Freight', 'base' => ['home' => 2900, 'near' => 4900], 'per_kilo' => 15, 'heaviest' => 500000],
];
$orders = [];
for ($i = 0; $i < 3000; $i++) {
    $items = [];
    for ($n = 0; $n < 1 + $i % 5; $n++) $items[] = ['grams' => 150 + ($i * 37 + $n * 911) % 4000, 'count' => 1 + $n % 3, 'fragile' => ($i + $n) % 9 === 0];
    $orders[] = ['country' => ['de', 'AT', 'nl', 'FR', 'gb', 'US'][$i % 6], 'postcode' => ' ' . (10000 + $i * 29 % 89999) . ' ', 'items' => $items];
}
define('ORDERS', $orders);
function quotes($order) {
    $zone = ZONES[strtoupper($order['country'])];
    $grams = array_reduce($order['items'], fn($sum, $item) => $sum + $item['grams'] * $item['count'], 0);
    $surcharge = (array_any($order['items'], fn($item) => $item['fragile']) ? 250 : 0) + ($zone === 'home' && str_starts_with(trim($order['postcode']), '25') ? 800 : 0);
    $quotes = array_map(
        fn($carrier) => ['name' => $carrier['name'], 'cents' => $carrier['base'][$zone] + (int) ceil($grams / 1000) * $carrier['per_kilo'] + $surcharge],
        array_filter(CARRIERS, fn($carrier) => isset($carrier['base'][$zone]) && $grams <= $carrier['heaviest']));
    usort($quotes, fn($a, $b) => $a['cents'] - $b['cents']);
    return $quotes;
}
function work() {
    $size = 0;
    foreach (ORDERS as $order) {
        $size += strlen(implode(', ', array_map(fn($quote) => $quote['name'] . ': ' . number_format($quote['cents'] / 100, 2, '.', '') . ' EUR', quotes($order))));
    }
    return $size;
}
