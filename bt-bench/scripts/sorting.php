<?php
function work() {
    $seed = 1;
    $players = [];
    for ($id = 0; $id < 20000; $id++) {
        $seed = $seed * 48271 % 2147483647;
        $players[] = ['id' => $id, 'score' => $seed % 1000, 'name' => 'player ' . $seed];
    }
    usort($players, fn($a, $b) => $a['score'] == $b['score'] ? $a['id'] - $b['id'] : $b['score'] - $a['score']);
    $best = $players[0]['id'];
    usort($players, fn($a, $b) => strcmp($a['name'], $b['name']));
    return $best * 100000 + $players[10000]['id'];
}
