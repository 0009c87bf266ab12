package dev.bt.internal.lib.jobs;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.Setting;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The options of {@code enqueue} and {@code schedule}. */
final class JobOptions {
    private static final long LONGEST_DELAY_MILLIS = Duration.ofDays(36_500).toMillis();
    private static final long MOST_ATTEMPTS = 10_000;

    private final String function;
    private final BtObject given;

    JobOptions(String function, @Nullable BtObject options, String known) {
        this.function = function;
        given = options != null ? options : new BtObject();
        OptionKeys.of(known).check(given, function + "()");
    }

    StoredJob job(String file, Object data) {
        return new StoredJob(
                file,
                JobData.write(data),
                number("attempts", 5, 1, MOST_ATTEMPTS),
                number("retry_ms", 2000, 1, Setting.LONGEST_MS),
                number("timeout_ms", 0, 0, Setting.LONGEST_MS),
                0,
                0,
                null);
    }

    /** A moment that has passed means now, so that a delay can be worked out from a date. */
    long delayMillis() {
        return Math.max(0, number("delay_ms", 0, -LONGEST_DELAY_MILLIS, LONGEST_DELAY_MILLIS));
    }

    Object zone() {
        return given.getOrEmpty("zone");
    }

    private long number(String name, long usual, long least, long most) {
        Object value = given.getOrEmpty(name);
        if (value instanceof Nil) {
            return usual;
        }
        if (value instanceof Number number && number.doubleValue() >= least && number.doubleValue() <= most) {
            return number.longValue();
        }
        throw new Fault(function + "() needs a number from " + Math.max(0, least) + " to " + most + " as '" + name
                + "', found " + (value instanceof Number ? value : Values.typeName(value)));
    }
}
