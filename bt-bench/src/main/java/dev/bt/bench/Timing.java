package dev.bt.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** What a workload answered, and the median time of one call. */
public record Timing(String answer, double millis) {
    /** Calls the work for the time of the warm-up, and then for the time that counts; at least once in each. */
    public static Timing of(Callable<?> work, long warmMillis, long measureMillis) throws Exception {
        during(work, warmMillis);
        return during(work, measureMillis);
    }

    private static Timing during(Callable<?> work, long millis) throws Exception {
        List<Double> calls = new ArrayList<>();
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        Object answer;
        do {
            long start = System.nanoTime();
            answer = work.call();
            calls.add(millisSince(start));
        } while (System.nanoTime() - end < 0);
        // JavaScript's whole numbers may arrive as doubles.
        boolean isWhole = answer instanceof Double number && number == Math.rint(number);
        return new Timing(String.valueOf(isWhole ? (Object) ((Number) answer).longValue() : answer), median(calls));
    }

    public static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }

    public static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    /** Reads the {@link #line} at the end of a program's output. */
    public static Timing parse(String output) {
        String line = output.strip().lines().reduce("", (earlier, later) -> later);
        int space = line.lastIndexOf(' ');
        return new Timing(line.substring(0, space), Double.parseDouble(line.substring(space + 1)));
    }

    public String line() {
        return answer + " " + millis;
    }
}
