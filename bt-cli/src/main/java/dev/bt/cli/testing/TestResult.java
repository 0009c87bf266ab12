package dev.bt.cli.testing;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one test ended.
 *
 * @param failure the message with its place, or null if the test passed
 */
record TestResult(
        String file, String name, Duration time, @Nullable String failure) {
    boolean hasFailed() {
        return failure != null;
    }
}
