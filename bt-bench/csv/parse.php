<?php
$file = fopen('php://memory', 'w+');
fwrite($file, "id,sku,name,price,made,note\r\n");
for ($i = 0; $i < 100000; $i++) {
    fwrite($file, $i . ',SKU-' . ($i * 7) . ',"Tea, green ' . $i . '",' . ($i % 500) . '.95,2025-06-01,');
    fwrite($file, $i % 10 == 0 ? "\"a \"\"fine\"\" one\"\r\n" : "in stock\r\n");
}
$GLOBALS['csv'] = $file;
function work() {
    $file = $GLOBALS['csv'];
    rewind($file);
    $header = fgetcsv($file, escape: '');
    $rows = [];
    while (($cells = fgetcsv($file, escape: '')) !== false) $rows[] = array_combine($header, $cells);
    $size = 0;
    foreach ($rows as $row) $size += strlen($row['name']) + strlen($row['note']);
    return $size;
}
