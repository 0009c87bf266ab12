<?php
const COLUMNS = ['price' => 'p.price', 'name' => 'p.name', 'stock' => 's.count', 'added' => 'p.added_at'];
const OPERATORS = ['gt' => '>', 'lt' => '<', 'eq' => '=', 'like' => 'LIKE'];
function statement($request) {
    $conditions = [];
    $values = [];
    foreach ($request as $name => $value) {
        if (!preg_match('/^filter\[(\w+)\]\[(\w+)\]$/', $name, $found) || !isset(COLUMNS[$found[1]], OPERATORS[$found[2]])) continue;
        $conditions[] = COLUMNS[$found[1]] . ' ' . OPERATORS[$found[2]] . ' ?';
        $values[] = $found[2] === 'like' ? "%$value%" : (int) $value;
    }
    $order = array_map(fn($key) => str_starts_with($key, '-') ? COLUMNS[substr($key, 1)] . ' DESC' : COLUMNS[$key], explode(',', $request['sort']));
    $page = (int) $request['page'] > 1 ? (int) $request['page'] : 1;
    return ['sql' => 'SELECT * FROM products p JOIN stock s USING (id) WHERE ' . implode(' AND ', $conditions) . ' ORDER BY ' . implode(', ', $order) . ' LIMIT 25 OFFSET ' . ($page - 1) * 25, 'values' => $values];
}
function work() {
    $size = 0;
    for ($i = 0; $i < 4000; $i++) {
        $request = ['sort' => $i % 2 === 0 ? '-price,name' : 'added', 'page' => (string) ($i % 12), 'filter[price][lt]' => (string) (100 + $i), 'filter[name][like]' => 'tea ' . $i % 9];
        $request[$i % 3 === 0 ? 'filter[secret][eq]' : 'filter[stock][gt]'] = '0';
        $size += strlen(json_encode(statement($request)));
    }
    return $size;
}
