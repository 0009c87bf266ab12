<?php
const NAMES = ['Grüner Tee', 'Café crème', 'Чёрный чай', '抹茶ラテ', 'Piña colada', 'Smørrebrød'];
const TEXTS = ['de' => ['left' => 'Nur noch {count} Stück von {name}', 'price' => 'Preis'], 'ru' => ['left' => 'Осталось {count} шт. товара {name}', 'price' => 'Цена']];
$items = [];
for ($i = 0; $i < 3000; $i++) $items[] = ['id' => $i, 'name' => NAMES[$i % 6] . ' ' . $i % 70, 'cents' => 199 + $i * 37 % 90000, 'stock' => $i % 9];
define('ITEMS', $items);
function translate($language, $key, $values) { return preg_replace_callback('/\{(\w+)\}/', fn($m) => $values[$m[1]], TEXTS[$language][$key]); }
function price($cents) { return number_format($cents / 100, 2, ',', '.') . ' €'; }
function work() {
    $size = 0;
    foreach (['de', 'ru'] as $language) {
        $cards = [];
        foreach (ITEMS as $item) {
            $note = $item['stock'] < 3 ? translate($language, 'left', ['count' => $item['stock'], 'name' => $item['name']]) : '';
            $cards[] = trim(mb_strtoupper($item['name']) . ' – ' . TEXTS[$language]['price'] . ': ' . price($item['cents']) . " $note");
        }
        $size += mb_strlen(implode("\n", $cards));
    }
    return $size;
}
