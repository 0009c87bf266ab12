package dev.bt.servlet.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class IdleThreadsTest {
    private final IdleThreads queue = new IdleThreads();

    @Test
    void aTaskGoesToTheLatestThreadAndAnInterruptedOneLeaves() throws Exception {
        FutureTask<Runnable> earlier = new FutureTask<>(() -> queue.poll(1, TimeUnit.HOURS));
        FutureTask<Runnable> later = new FutureTask<>(() -> queue.poll(1, TimeUnit.HOURS));
        Thread first = parked(earlier);
        parked(later);
        Runnable task = () -> {};

        assertThat(queue.offer(task)).isTrue();
        assertThat(later.get(1, TimeUnit.MINUTES)).isSameAs(task);
        first.interrupt();
        assertThat(earlier.get(1, TimeUnit.MINUTES)).isNull();
        assertThat(queue.offer(task)).isFalse();
    }

    @Test
    void noTaskIsLostToAThreadThatIsTimingOut() throws InterruptedException {
        ThreadPoolExecutor executor = new ThreadPoolExecutor(0, Integer.MAX_VALUE, 20, TimeUnit.MICROSECONDS, queue);
        for (int i = 0; i < 500; i++) {
            CountDownLatch ran = new CountDownLatch(1);
            executor.execute(ran::countDown);
            assertThat(ran.await(1, TimeUnit.MINUTES)).isTrue();
        }
        executor.shutdown();
        assertThat(executor.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    private static Thread parked(Runnable poller) throws InterruptedException {
        Thread thread = new Thread(poller);
        thread.start();
        while (thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        return thread;
    }
}
