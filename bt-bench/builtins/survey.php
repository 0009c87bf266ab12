<?php
// As survey.bt.
function prepared($input, $value) {
    return match ($input) {
        'date' => (new DateTimeImmutable)->setTimestamp($value),
        'decimal' => new BcMath\Number($value),
        default => $value,
    };
}
function last_key(array $list, callable $accepts) {
    for ($i = count($list) - 1; $i >= 0 && !$accepts($list[$i]); $i--);
    return $i;
}
function grouped(array $list, callable $key) {
    $groups = [];
    foreach ($list as $each) $groups[$key($each)][] = $each;
    return $groups;
}
function deep_copy($value) {
    return is_array($value) ? array_map(deep_copy(...), $value) : $value;
}

foreach ($cells as &$cell) {
    $pairs = json_decode(file_get_contents($cell['file']), true);
    $cell['xs'] = array_map(fn($pair) => prepared($cell['input'], $pair[0]), $pairs);
    $cell['ys'] = array_map(fn($pair) => prepared($cell['input'], $pair[1] ?? null), $pairs);
    $cell['answer'] = json_encode($cell['work']($cell['xs'], $cell['ys']));
    $cell['calls'] = 1;
}
for ($round = 0; $round < ROUNDS; $round++) {
    foreach ($cells as &$cell) {
        $work = $cell['work'];
        $end = hrtime(true) + TURN_NANOS;
        $times = [];
        while (hrtime(true) < $end || !$times) {
            $start = hrtime(true);
            for ($call = $cell['calls']; $call > 0; $call--) $work($cell['xs'], $cell['ys']);
            $took = hrtime(true) - $start;
            if ($took < BATCH_NANOS) $cell['calls'] *= 2;
            else $times[] = $took / $cell['calls'] / count($cell['xs']);
        }
        sort($times);
        $cell['medians'][] = $times[count($times) >> 1];
    }
}
foreach ($cells as &$cell) echo $cell['answer'], ' ', min(array_slice($cell['medians'], -COUNTED_ROUNDS)), "\n";
