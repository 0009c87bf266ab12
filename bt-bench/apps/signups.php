<?php
const RULES = ['name' => 'required|min:3', 'email' => 'required|email', 'age' => 'int|between:18,120', 'plan' => 'in:free,team,business'];
class Problem extends Exception {
    function __construct(public string $rule, public string $value) {}
}
function check($rule, $argument, $value) {
    $fits = match ($rule) {
        'required' => $value !== '',
        'min' => strlen($value) >= (int) $argument,
        'email' => preg_match('/^[^@\s]+@[^@\s]+\.[a-z]{2,}$/i', $value),
        'int' => preg_match('/^-?\d+$/', $value),
        'between' => (int) $value >= (int) explode(',', $argument)[0] && (int) $value <= (int) explode(',', $argument)[1],
        default => in_array($value, explode(',', $argument), true),
    };
    if (!$fits) throw new Problem($rule, $value);
}
function work() {
    $size = 0;
    for ($i = 0; $i < 3000; $i++) {
        $form = ['name' => $i % 11 == 0 ? 'X' : "Member $i", 'email' => "m$i" . ($i % 6 == 0 ? '' : '@') . 'mail.example', 'age' => (string) (10 + $i % 70), 'plan' => ['free', 'team', 'gold'][$i % 3]];
        $errors = [];
        foreach (RULES as $field => $rules) {
            try {
                foreach (explode('|', $rules) as $rule) {
                    $parts = explode(':', $rule);
                    check($parts[0], $parts[1] ?? null, $form[$field]);
                }
            } catch (Problem $problem) {
                $errors[$field] = "\"$problem->value\" breaks the rule $problem->rule";
            }
        }
        $size += strlen(json_encode(['ok' => !$errors, 'errors' => array_values($errors)]));
    }
    return $size;
}
