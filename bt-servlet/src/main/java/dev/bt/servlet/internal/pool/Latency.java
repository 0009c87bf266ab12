package dev.bt.servlet.internal.pool;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;

/** How long the latest requests took from admission to answer. */
public final class Latency {
    private static final int WINDOW = 1024;
    private static final double MICROS_PER_MILLI = 1000;

    private final AtomicIntegerArray micros = new AtomicIntegerArray(WINDOW);
    private final AtomicLong count = new AtomicLong();

    Latency() {}

    void record(long nanos) {
        int sample = (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMicros(nanos));
        micros.setRelease((int) (count.getAndIncrement() % WINDOW), sample);
    }

    /** The mean, three percentiles and the maximum, in milliseconds; all are 0 while there is no sample. */
    public Map<String, Double> summary() {
        int[] sorted = new int[(int) Math.max(1, Math.min(WINDOW, count.get()))];
        Arrays.setAll(sorted, micros::get);
        Arrays.sort(sorted);
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put("mean_ms", Math.rint(Arrays.stream(sorted).average().orElseThrow()) / MICROS_PER_MILLI);
        figures.put("p50_ms", percentile(sorted, 50));
        figures.put("p95_ms", percentile(sorted, 95));
        figures.put("p99_ms", percentile(sorted, 99));
        figures.put("max_ms", percentile(sorted, 100));
        return figures;
    }

    private static double percentile(int[] sorted, int percent) {
        return sorted[(sorted.length * percent + 99) / 100 - 1] / MICROS_PER_MILLI;
    }
}
