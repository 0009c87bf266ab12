<?php
$rows = [];
for ($i = 0; $i < 5000; $i++) {
    $rows[] = ['name' => '  shop   NUMBER ' . $i % 3000 . ' ', 'email' => 'Sales' . $i % 3000 . ($i % 50 == 0 ? ' at ' : '@') . 'Example.COM', 'phone' => '(020) 7946-' . (1000 + $i)];
}
function capitalised($text) { return implode(' ', array_map(fn($word) => ucfirst(strtolower($word)), preg_split('/\s+/', trim($text)))); }
function work() {
    $by_email = [];
    $problems = [];
    foreach ($GLOBALS['rows'] as $number => $row) {
        $email = strtolower($row['email']);
        if (!preg_match('/^[\w.+-]+@[\w-]+(\.[\w-]+)+$/', $email)) {
            $problems[] = 'Row ' . ($number + 1) . ": \"{$row['email']}\" is no address";
        } elseif (!isset($by_email[$email])) {
            $by_email[$email] = ['name' => capitalised($row['name']), 'phone' => '+44' . substr(preg_replace('/\D/', '', $row['phone']), 1)];
        }
    }
    return strlen(implode("\n", $problems)) + strlen(implode("\n", array_map(fn($contact) => "{$contact['name']} <{$contact['phone']}>", $by_email)));
}
