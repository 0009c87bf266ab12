<?php
function parse_csv($text) {
    $rows = [];
    $row = [];
    $field = '';
    $quoted = false;
    for ($i = 0, $length = strlen($text); $i < $length; $i++) {
        $c = $text[$i];
        if ($c === '"') {
            $quoted = !$quoted;
        } elseif ($quoted) {
            $field .= $c;
        } elseif ($c === ',' || $c === "\n") {
            $row[] = trim($field);
            $field = '';
            if ($c === "\n") {
                $rows[] = $row;
                $row = [];
            }
        } else {
            $field .= $c;
        }
    }
    return $rows;
}
function work() {
    $total = 0;
    foreach (parse_csv(str_repeat("1042, \"Lovelace, Ada\",ada@example.org, London ,12.50\n", 10000)) as $row) {
        $total += strlen($row[1]) + strpos($row[2], '@') + strlen($row[3]);
    }
    return $total;
}
