package dev.bt.internal.lib.concurrent.loop;

import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one scheduler has to do at set times, in order of time and then of setting. */
final class Alarms {
    /** A century, which keeps differences of nanoseconds within a long. */
    private static final long LONGEST_MILLIS = TimeUnit.DAYS.toMillis(36_500);

    record Alarm(long due, long serial, Runnable action) implements Comparable<Alarm> {
        @Override
        public int compareTo(Alarm other) {
            return due != other.due ? Long.signum(due - other.due) : Long.compare(serial, other.serial);
        }
    }

    private final TreeSet<Alarm> pending = new TreeSet<>();
    private long serial;

    Alarm set(long millis, Runnable action) {
        long nanos = TimeUnit.MILLISECONDS.toNanos(Math.max(0, Math.min(millis, LONGEST_MILLIS)));
        Alarm alarm = new Alarm(System.nanoTime() + nanos, serial++, action);
        pending.add(alarm);
        return alarm;
    }

    void cancel(@Nullable Alarm alarm) {
        if (alarm != null) {
            pending.remove(alarm);
        }
    }

    void runDue() {
        while (nanosToNext() <= 0) {
            Alarm alarm = pending.first();
            pending.remove(alarm);
            alarm.action.run();
        }
    }

    long nanosToNext() {
        return pending.isEmpty() ? Signal.FOR_EVER : pending.first().due - System.nanoTime();
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }
}
