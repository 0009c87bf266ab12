package dev.bt.servlet.internal.pool;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** How long the latest requests took from admission to answer. */
public final class Latency {
    private static final int WINDOW = 1024;
    private static final double MICROS_PER_MILLI = 1000;

    private final AtomicIntegerArray micros = new AtomicIntegerArray(WINDOW);
    private final AtomicLongArray answeredAt = new AtomicLongArray(WINDOW);
    private final AtomicLong count = new AtomicLong();

    Latency() {}

    void record(long nanos) {
        int sample = (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMicros(nanos));
        int slot = (int) (count.getAndIncrement() % WINDOW);
        micros.setRelease(slot, sample);
        answeredAt.setRelease(slot, System.nanoTime());
    }

    /** The mean, three percentiles and the maximum, in milliseconds; all are 0 while there is no sample. */
    public Map<String, Double> summary() {
        int[] samples = new int[(int) Math.max(1, Math.min(WINDOW, count.get()))];
        Arrays.setAll(samples, micros::get);
        return figuresOf(samples);
    }

    /** The same figures for the requests that were answered in the last second, and none if there was no request. */
    public Map<String, Double> recentSummary() {
        long since = System.nanoTime() - TimeUnit.SECONDS.toNanos(1);
        int[] recent = IntStream.range(0, (int) Math.min(WINDOW, count.get()))
                .filter(slot -> answeredAt.get(slot) - since > 0)
                .map(micros::get)
                .toArray();
        return recent.length == 0 ? Map.of() : figuresOf(recent);
    }

    private static Map<String, Double> figuresOf(int[] samples) {
        int[] sorted = Arrays.stream(samples).sorted().toArray();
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
