<?php
$all = explode(' ', 'Your order of loose green tea has left our warehouse and should reach you within three working days');
$letters = [];
for ($i = 0; $i < 300; $i++) {
    $words = [];
    for ($n = 0; $n < 120; $n++) $words[] = $all[($n * (1 + $i % 5) + $i) % count($all)];
    $letters[] = implode(' ', $words);
}
define('LETTERS', $letters);
function wrap($text, $width) {
    $lines = [];
    $line = '';
    foreach (explode(' ', $text) as $word) {
        if (strlen($line) + strlen($word) >= $width) {
            $lines[] = $line;
            $line = '';
        }
        $line .= ($line === '' ? '' : ' ') . $word;
    }
    $lines[] = $line;
    return $lines;
}
function work() {
    $size = 0;
    foreach (LETTERS as $letter) {
        $body = '+' . str_repeat('-', 62) . "+\n";
        foreach (wrap($letter, 56) as $number => $line) $body .= '| ' . str_pad($number + 1, 2, '0', STR_PAD_LEFT) . '  ' . str_pad($line, 56) . " |\n";
        $size += strlen(str_replace("\n", "\r\n", $body));
    }
    return $size;
}
