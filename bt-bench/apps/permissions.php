<?php
const ROLES = [
    'guest' => ['inherits' => [], 'grants' => ['page:read', 'product:read']],
    'customer' => ['inherits' => ['guest'], 'grants' => ['order:create', 'order:read', 'review:*']],
    'editor' => ['inherits' => ['guest'], 'grants' => ['page:*', 'product:update']],
    'manager' => ['inherits' => ['customer', 'editor'], 'grants' => ['order:*', 'report:read']],
];
const ASKED = ['page:update', 'order:read', 'report:read', 'review:delete', 'user:delete', 'product:read'];
function grants_of($role) { return array_merge(array_merge(...array_map('grants_of', ROLES[$role]['inherits'])), ROLES[$role]['grants']); }
function allows($grants, $wanted) {
    return array_any($grants, fn($grant) => $grant === $wanted || (str_ends_with($grant, '*') && str_starts_with($wanted, substr($grant, 0, -1))));
}
function work() {
    $names = array_keys(ROLES);
    $size = 0;
    for ($i = 0; $i < 4000; $i++) {
        $grants = array_unique(array_merge(...array_map('grants_of', explode(',', $names[$i % 4] . ',' . $names[$i % 3]))));
        $refused = array_filter(ASKED, fn($wanted) => !allows($grants, $wanted));
        $size += $refused ? strlen("User $i may not " . implode(', ', $refused)) : 0;
    }
    return $size;
}
