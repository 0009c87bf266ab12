<?php
const PHRASES = [
    'en' => ['cart' => ['title' => 'Your cart', 'items' => 'one item|:count items', 'greeting' => 'Welcome back, :name'], 'order' => ['sent' => 'Order :id left on :day']],
    'de' => ['cart' => ['title' => 'Ihr Warenkorb', 'items' => 'ein Artikel|:count Artikel'], 'order' => ['sent' => 'Bestellung :id ging am :day hinaus']],
    'de-CH' => ['cart' => ['greeting' => 'Grüezi :name']],
];
const KEYS = ['cart.title', 'cart.items', 'cart.greeting', 'order.sent', 'order.lost'];
function look_up($locale, $key) {
    $node = PHRASES[$locale] ?? null;
    foreach (explode('.', $key) as $part) {
        if (!$node) return null;
        $node = $node[$part] ?? null;
    }
    return $node;
}
function translate($locale, $key, $values) {
    $phrase = look_up($locale, $key) ?? look_up(substr($locale, 0, 2), $key) ?? look_up('en', $key) ?? $key;
    if (str_contains($phrase, '|')) $phrase = explode('|', $phrase)[$values['count'] === 1 ? 0 : 1];
    foreach ($values as $name => $value) $phrase = str_replace(':' . $name, (string) $value, $phrase);
    return $phrase;
}
function work() {
    $size = 0;
    for ($i = 0; $i < 2000; $i++) {
        $locale = ['en', 'de', 'de-CH', 'fr'][$i % 4];
        foreach (KEYS as $key) $size += mb_strlen(translate($locale, $key, ['count' => $i % 3, 'name' => 'Customer ' . $i, 'id' => 7000 + $i, 'day' => '4.3.']));
    }
    return $size;
}
