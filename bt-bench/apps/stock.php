<?php
$events = [];
for ($i = 0; $i < 20000; $i++) {
    $events[] = ['kind' => ['receive', 'reserve', 'reserve', 'ship', 'cancel'][$i % 5], 'sku' => 'TEA-' . $i * 7 % 211, 'order' => 'o' . ($i - ($i % 5 > 2 ? 2 : 0)), 'count' => 1 + $i % 6];
}
define('EVENTS', $events);
final class Shelf {
    public int $free = 0;
    public int $shipped = 0;
}
function apply(&$shelves, &$held, $event) {
    if ($event['kind'] === 'receive') {
        $shelves[$event['sku']] ??= new Shelf();
        $shelves[$event['sku']]->free += $event['count'] * 2;
        return true;
    }
    if ($event['kind'] === 'reserve') {
        $shelf = $shelves[$event['sku']] ?? null;
        if (!$shelf || $shelf->free < $event['count']) return false;
        $shelf->free -= $event['count'];
        $held[$event['order']] = ['shelf' => $shelf, 'count' => $event['count']];
        return true;
    }
    $hold = $held[$event['order']] ?? null;
    if (!$hold) return false;
    if ($event['kind'] === 'ship') $hold['shelf']->shipped += $hold['count']; else $hold['shelf']->free += $hold['count'];
    unset($held[$event['order']]);
    return true;
}
function work() {
    $shelves = [];
    $held = [];
    $refused = 0;
    foreach (EVENTS as $event) {
        if (!apply($shelves, $held, $event)) $refused++;
    }
    $low = array_filter(array_keys($shelves), fn($sku) => $shelves[$sku]->free < 70);
    sort($low, SORT_STRING);
    return $refused + count($held) + strlen(json_encode(array_map(fn($sku) => ['sku' => $sku, 'free' => $shelves[$sku]->free, 'shipped' => $shelves[$sku]->shipped], $low)));
}
