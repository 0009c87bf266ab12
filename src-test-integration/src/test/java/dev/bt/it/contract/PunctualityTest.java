package dev.bt.it.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The deadline against a control: a plain timer of the same length, which then fetches a static file from the same
 * server. A busy machine or a collection delays both, and the median forgives what happens to only one.
 */
class PunctualityTest {
    private static final int DEADLINE_MILLIS = 200;
    private static final int TOLERANCE_MILLIS = 150;
    private static final int ROUNDS = 9;

    @ParameterizedTest
    @EnumSource(Container.class)
    void theDeadlineIsNeverEarlyAndAsPunctualAsAPlainTimer(Container container)
            throws InterruptedException, ExecutionException {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        // A loop never looks at the clock, so only the timer can end it.
        try (Site site = Webapp.of("loop.bt", "loop {}")
                .file("ok.bt", "'ok'")
                .file("control.txt", "control")
                .setting("BT_IO_TIMEOUT_MS", DEADLINE_MILLIS)
                .start(container)) {
            List<Long> lateness = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                try (RawConnection late = site.connect();
                        RawConnection file = site.connect()) {
                    // The timer is then set for an earlier request, and must be set again for this one.
                    site.get("/ok.bt");
                    Thread.sleep(20);
                    long start = System.nanoTime();
                    late.request("GET", "/loop.bt");
                    Future<Long> control = timer.schedule(
                            () -> {
                                assertThat(file.request("GET", "/control.txt")
                                                .readReply()
                                                .body())
                                        .isEqualTo("control");
                                return System.nanoTime();
                            },
                            DEADLINE_MILLIS,
                            MILLISECONDS);
                    String body = late.readReply().body();
                    long answered = System.nanoTime();
                    assertThat(body).contains("exceeds " + DEADLINE_MILLIS + " milliseconds");
                    assertThat(NANOSECONDS.toMillis(answered - start)).isGreaterThanOrEqualTo(DEADLINE_MILLIS - 1);
                    lateness.add(NANOSECONDS.toMillis(answered - control.get()));
                }
            }
            Collections.sort(lateness);
            assertThat(lateness.get(ROUNDS / 2))
                    .as("the median of %s ms after the control", lateness)
                    .isLessThan(TOLERANCE_MILLIS);
        } finally {
            timer.shutdown();
        }
    }
}
