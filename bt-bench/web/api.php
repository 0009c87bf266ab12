<?php
$items = [];
for ($i = 0; $i < 50; $i++) $items[] = ['id' => $i, 'name' => 'Tom & <Jerry> ' . $i, 'price' => $i * 3];
header('Content-Type: application/json');
echo json_encode(['user' => $_GET['name'], 'items' => $items]);
