<?php
$products = [];
for ($i = 0; $i < 2000; $i++) {
    $products[] = ['id' => $i, 'brand' => 'Brand ' . $i % 23, 'colour' => ['red', 'green', 'black', 'white'][$i % 4], 'price' => 5 + $i * 37 % 400, 'stock' => $i % 9];
}
function counts($products, $field) { return array_count_values(array_column($products, $field)); }
function work() {
    $size = 0;
    for ($i = 0; $i < 60; $i++) {
        $hits = array_filter($GLOBALS['products'], fn($product) => $product['stock'] > 0 && $product['price'] <= 100 + $i * 5 && ($i % 2 == 0 || $product['colour'] === 'green'));
        usort($hits, fn($a, $b) => $a['price'] - $b['price'] ?: $a['id'] - $b['id']);
        $page = array_map(fn($product) => ['id' => $product['id'], 'label' => "{$product['brand']} ({$product['colour']})", 'price' => $product['price']], array_slice($hits, 20, 20));
        $size += strlen(json_encode(['total' => count($hits), 'brands' => counts($hits, 'brand'), 'colours' => counts($hits, 'colour'), 'items' => $page]));
    }
    return $size;
}
