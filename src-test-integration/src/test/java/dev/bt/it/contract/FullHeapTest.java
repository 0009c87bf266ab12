package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.platform.Wiring;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.ChildProcess;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.spi.Settings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The host's own code can fill the heap, which no guard of ours prevents. */
public class FullHeapTest {
    private static final int MILLIS = 50;

    private static volatile Object[] hoard;
    private static volatile boolean isFull;

    /** A timeout whose action needs memory, as an answer does. */
    private static final class Timeout {
        private final CountDownLatch handled = new CountDownLatch(1);
        private volatile byte[] answer;

        Timeout(ExpiryQueue queue) {
            queue.start(new ExpiryQueue.Entry(() -> {
                answer = new byte[100_000];
                handled.countDown();
            }));
        }

        boolean isHandled() throws InterruptedException {
            return handled.await(Await.PATIENCE.toSeconds() / 4, TimeUnit.SECONDS) && answer != null;
        }
    }

    /** Prints whether a timeout that is due during or after a full heap is handled, and whether the next one is. */
    public static void main(String[] arguments) throws InterruptedException {
        Settings settings = new Wiring(List.of()).settings(Map.of(), Map.of());
        try (Platform platform = new Wiring(List.of())
                .platform(settings, Map.of(), List.of(), new PrintStream(OutputStream.nullOutputStream()))) {
            boolean isDueDuring = arguments[0].equals("during");
            ExpiryQueue queue = new ExpiryQueue(platform, isDueDuring ? MILLIS : 20 * MILLIS);
            CountDownLatch holding = new CountDownLatch(1);
            // It holds the timer until the heap is full, however long that takes.
            var unused = platform.schedule(
                    () -> {
                        holding.countDown();
                        while (!isFull) {
                            Thread.onSpinWait();
                        }
                    },
                    0);
            Timeout timeout = new Timeout(queue);
            holding.await();
            Thread.sleep(1);
            fill();
            isFull = true;
            Thread.sleep(6 * MILLIS);
            hoard = null;
            System.out.println("first " + timeout.isHandled() + ", next " + new Timeout(queue).isHandled());
        }
    }

    private static void fill() {
        for (int size = 1 << 18; size > 0; size /= 4) {
            try {
                while (true) {
                    Object[] more = new Object[size];
                    more[0] = hoard;
                    hoard = more;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"during", "after"})
    void deadlinesFireOnceThereIsRoomAgain(String due) {
        try (ChildProcess child = new ChildProcess(ChildProcess.javaMain(
                List.of("-Xmx16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), FullHeapTest.class, due))) {
            child.awaitExit();
            assertThat(child.output()).contains("first true, next true");
        }
    }
}
