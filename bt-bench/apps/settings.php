<?php
const DEFAULTS = ['site' => ['name' => 'Shop', 'theme' => 'light', 'per_page' => 20], 'mail' => ['host' => 'localhost', 'port' => 25], 'flags' => ['beta' => false]];
const FILE = "; local settings\n[site]\nname = Tea Room\nper_page = 50\n\n[mail]\nport = 587\ntls = true\nfrom = shop@example.com\n[flags]\nbeta = true\ntenant = ";
function typed($text) { return $text === 'true' ? true : ($text === 'false' ? false : (preg_match('/^\d+$/', $text) ? (int) $text : $text)); }
function parse($source) {
    $sections = [];
    foreach (explode("\n", $source) as $raw) {
        $line = trim($raw);
        if ($line === '' || str_starts_with($line, ';')) continue;
        if (str_starts_with($line, '[')) {
            $section = substr($line, 1, -1);
            $sections[$section] = [];
        } else {
            $at = strpos($line, '=');
            $sections[$section][trim(substr($line, 0, $at))] = typed(trim(substr($line, $at + 1)));
        }
    }
    return $sections;
}
function merged($base, $changes) {
    $result = [];
    foreach ($base as $key => $value) $result[$key] = $value;
    foreach ($changes as $key => $value) $result[$key] = is_array($value) && isset($base[$key]) ? merged($base[$key], $value) : $value;
    return $result;
}
function work() {
    $total = 0;
    for ($i = 0; $i < 4000; $i++) {
        $settings = merged(DEFAULTS, parse(FILE . $i));
        $total += $settings['flags']['tenant'] + $settings['mail']['port'] + strlen($settings['site']['theme']);
    }
    return $total;
}
