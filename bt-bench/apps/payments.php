<?php
function passes_luhn($digits) {
    $sum = 0;
    for ($i = 0; $i < strlen($digits); $i++) {
        $digit = (int) $digits[strlen($digits) - 1 - $i];
        if ($i % 2 == 1) $digit = $digit > 4 ? $digit * 2 - 9 : $digit * 2;
        $sum += $digit;
    }
    return $sum % 10 == 0;
}
function check($form) {
    $errors = [];
    $digits = preg_replace('/[ -]/', '', $form['card']);
    if (!preg_match('/^\d{13,19}$/', $digits) || !passes_luhn($digits)) $errors['card'] = 'Check the card ending in ' . substr($digits, -4);
    $expiry = array_map(fn($part) => (int) trim($part), explode('/', $form['expiry']));
    if ($expiry[0] < 1 || $expiry[0] > 12 || $expiry[1] < 31) $errors['expiry'] = 'The card has expired';
    if (strlen(trim($form['holder'])) < 3) $errors['holder'] = 'Give the name on the card';
    return $errors ? ['ok' => false, 'errors' => $errors] : ['ok' => true, 'card' => str_repeat('*', strlen($digits) - 4) . substr($digits, -4)];
}
function work() {
    $size = 0;
    for ($i = 0; $i < 6000; $i++) {
        $size += strlen(json_encode(check(['card' => '4000 1234-5678 ' . (1000 + $i), 'expiry' => ($i % 13) . ' / ' . (30 + $i % 8), 'holder' => $i % 40 == 0 ? ' ' : ' Card Holder '])));
    }
    return $size;
}
