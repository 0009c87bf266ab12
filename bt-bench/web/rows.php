<?php
require __DIR__ . '/_database.php';
$rows = select('select id, name, price from item where id >= ? order by id limit 200', (int) $_GET['id']);
include __DIR__ . '/_table.php';
