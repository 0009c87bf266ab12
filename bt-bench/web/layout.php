<?php
$title = 'Offers for ' . $_GET['name'];
$items = [];
for ($i = 0; $i < 20; $i++) $items[] = ['id' => $i, 'name' => 'Tom & <Jerry> ' . $i, 'price' => $i * 3];
include __DIR__ . '/_layout.php';
