<?php
$events = [];
for ($i = 0; $i < 3000; $i++) {
    $events[] = json_encode(['id' => 'evt_' . $i % 2800, 'type' => ['order.paid', 'order.refunded', 'user.created'][$i % 3], 'data' => ['account' => 'acct_' . $i % 90, 'lines' => [['sku' => 'A' . $i % 40, 'cents' => 100 + $i, 'count' => 2], ['sku' => 'B7', 'cents' => 250, 'count' => 1]]]]);
}
function work() {
    $seen = [];
    $balances = [];
    $size = 0;
    foreach ($GLOBALS['events'] as $body) {
        $event = json_decode($body, true);
        if (isset($seen[$event['id']]) || !str_starts_with($event['type'], 'order.')) continue;
        $seen[$event['id']] = true;
        $cents = array_sum(array_map(fn($line) => $line['cents'] * $line['count'], $event['data']['lines']));
        $account = $event['data']['account'];
        $balances[$account] = ($balances[$account] ?? 0) + ($event['type'] === 'order.paid' ? $cents : -$cents);
        $size += strlen(json_encode(['received' => $event['id'], 'account' => $account, 'balance' => $balances[$account]]));
    }
    return $size;
}
