package dev.bt.servlet.internal.pool;

import com.sun.management.ThreadMXBean;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how much of the heap each run holds, which the JVM cannot tell. Whenever the heap has grown, the runs share
 * the growth by what they have allocated meanwhile. So a worker is not blamed for the garbage of a long life.
 */
final class Blame {
    private static final class Account {
        private @Nullable Deadline run;
        private long allocated;
        private long lately;
        private double held;
    }

    static final ThreadMXBean COUNTERS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private Map<Thread, Account> accounts = Map.of();
    private long lastUsed;

    /** @param used the bytes in use just after a collection */
    @SuppressWarnings("deprecation") // Its successor threadId needs Java 19.
    void update(ScriptRuntime runtime, long used) {
        Map<Thread, Account> now = new HashMap<>();
        double allLately = 1;
        double allHeld = 1;
        for (Thread thread : runtime.threads()) {
            Account known = accounts.get(thread);
            Account account = known != null ? known : new Account();
            long allocated = Math.max(account.allocated, COUNTERS.getThreadAllocatedBytes(thread.getId()));
            account.lately = allocated - account.allocated;
            account.allocated = allocated;
            allLately += (double) account.lately;

            Deadline run = runtime.deadlineOn(thread);
            if (run == null || run != account.run) {
                account.run = run;
                account.held = 0;
                // In a pool, earlier runs may have allocated it.
                account.lately = known == null ? account.lately : 0;
            }
            allHeld += account.held;
            now.put(thread, account);
        }
        long growth = used - lastUsed;
        for (Account account : now.values()) {
            account.held += growth > 0
                    ? (double) account.lately * Math.min(1, growth / allLately)
                    : account.held * Math.max(-1, growth / allHeld);
        }
        accounts = now;
        lastUsed = used;
    }

    /** The run that holds most and those that come near it, if together they hold at least that much. */
    List<Deadline> suspects(double leastBytes) {
        double most = 0;
        for (Account account : accounts.values()) {
            most = Math.max(most, account.held);
        }
        List<Deadline> suspects = new ArrayList<>();
        double held = 0;
        for (Account account : accounts.values()) {
            // What a cancelled run holds is about to be freed, so the next in line need not pay.
            if (account.run != null && account.held >= most / 3) {
                held += account.held;
                if (!account.run.isCancelled()) {
                    suspects.add(account.run);
                }
            }
        }
        return held >= leastBytes ? suspects : List.of();
    }
}
