<?php
// Times one workload by the method of dev.bt.bench.Timing. It all runs at top level, as a workload's own top level must.
[, $timerFile, $timerWarmMs, $timerMeasureMs] = $argv;
if (!(opcache_get_status(false)['jit']['on'] ?? false)) {
    fwrite(STDERR, "This PHP has no JIT\n");
    exit(1);
}
require $timerFile;
$timerWhole = !function_exists('work');
foreach ([$timerWarmMs, $timerMeasureMs] as $timerMs) {
    $timerCalls = [];
    $timerEnd = hrtime(true) + $timerMs * 1000000;
    do {
        $timerStart = hrtime(true);
        $timerAnswer = $timerWhole ? require $timerFile : work();
        $timerCalls[] = hrtime(true) - $timerStart;
    } while (hrtime(true) < $timerEnd);
}
sort($timerCalls);
echo $timerAnswer, ' ', $timerCalls[intdiv(count($timerCalls), 2)] / 1e6, "\n";
