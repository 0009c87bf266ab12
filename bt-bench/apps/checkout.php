<?php
$prices = [];
for ($i = 0; $i < 60; $i++) $prices["sku-$i"] = ['name' => "Blend no. $i", 'cents' => 350 + $i * 45, 'tax' => $i % 3 == 0 ? 'reduced' : 'standard'];
define('PRICES', $prices);
const RATES = ['reduced' => 7, 'standard' => 19];
class Cart {
    private array $counts = [];
    function add($sku, $count) { $this->counts[$sku] = ($this->counts[$sku] ?? 0) + $count; }
    function lines() { return array_map(fn($sku) => ['item' => PRICES[$sku], 'count' => $this->counts[$sku], 'cents' => PRICES[$sku]['cents'] * $this->counts[$sku]], array_keys($this->counts)); }
}
function money($cents) { return sprintf('%.2f EUR', $cents / 100); }
function work() {
    $size = 0;
    for ($order = 0; $order < 2500; $order++) {
        $cart = new Cart();
        for ($i = 0; $i < 3 + $order % 5; $i++) $cart->add('sku-' . ($order * 7 + $i * $i) % 60, 1 + $i % 3);
        $lines = $cart->lines();
        usort($lines, fn($a, $b) => $b['cents'] - $a['cents']);
        $net = array_reduce($lines, fn($sum, $line) => $sum + $line['cents'], 0);
        $tax = array_reduce($lines, fn($sum, $line) => $sum + intdiv($line['cents'] * RATES[$line['item']['tax']], 100), 0);
        $text = implode("\n", array_map(fn($line) => "{$line['count']} x {$line['item']['name']}: " . money($line['cents']), $lines));
        $size += strlen("$text\nShipping: " . ($net > 15000 ? 'free' : money(490)) . "\nTotal: " . money($net + $tax));
    }
    return $size;
}
