<?php
const TEXTS = [
    'en' => ['one' => '{name}, one parcel is on its way to {city}.', 'many' => '{name}, {count} parcels worth {total} are on their way to {city}.'],
    'de' => ['one' => '{name}, ein Paket ist auf dem Weg nach {city}.', 'many' => '{name}, {count} Pakete für {total} sind auf dem Weg nach {city}.'],
];
const ACCEPTED = ['de-CH,de;q=0.9,en;q=0.8', 'en-GB,en;q=0.9', 'fr-FR, fr;q=0.9, DE;q=0.5', 'ja'];
function language($header) {
    return array_find(array_map(fn($entry) => strtolower(substr(trim($entry), 0, 2)), explode(',', $header)), fn($code) => isset(TEXTS[$code])) ?? 'en';
}
function work() {
    $size = 0;
    for ($i = 0; $i < 8000; $i++) {
        $values = ['name' => "Customer $i", 'count' => 1 + $i % 4, 'total' => number_format($i * 1.25, 2), 'city' => $i % 2 == 0 ? 'Zürich' : 'Leeds'];
        $text = TEXTS[language(ACCEPTED[$i % 4])][$values['count'] == 1 ? 'one' : 'many'];
        $size += mb_strlen(preg_replace_callback('/\{(\w+)\}/', fn($match) => $values[$match[1]], $text));
    }
    return $size;
}
