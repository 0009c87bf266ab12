package dev.bt.internal.host.call;

import dev.bt.internal.exec.Run;
import dev.bt.internal.host.argument.Mismatch;
import dev.bt.internal.host.watch.HostCalls;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;

/**
 * Makes the calls of one method or function of the host. A call is a wait, so that a pool lends the script's place meanwhile. That
 * costs far more than a quick method does, so code that has always been quick leaves it to the watcher of {@link
 * HostCalls}, until that finds one call to last.
 */
final class CallHistory {
    /** The call itself, which gives a pair. */
    interface Body {
        Object call() throws Throwable;
    }

    private static final int QUICK_CALLS_FOR_TRUST = 16;
    private static final long QUICK_NANOS = 20_000;

    /** Threads race on it, and a lost count only delays the trust. */
    private int quickCalls;

    boolean isQuick() {
        return quickCalls >= QUICK_CALLS_FOR_TRUST;
    }

    Object call(Run run, Body body) {
        if (isQuick()) {
            return watched(run, body);
        }
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            long start = System.nanoTime();
            Object result = watched(run, body);
            quickCalls = System.nanoTime() - start < QUICK_NANOS ? quickCalls + 1 : 0;
            return result;
        }
    }

    private Object watched(Run run, Body body) {
        HostCalls calls = HostCalls.of(run);
        Object result;
        long outer = calls.enterMethod();
        try {
            result = body.call();
        } catch (Throwable failure) {
            throw failed(calls, outer, failure);
        }
        return returned(calls, outer, result);
    }

    Object returned(HostCalls calls, long outer, Object result) {
        if (calls.leave(outer)) {
            quickCalls = 0;
        }
        return result;
    }

    RuntimeException failed(HostCalls calls, long outer, Throwable failure) {
        quickCalls = 0;
        return calls.failed(
                outer, failure instanceof Mismatch ? new Fault(String.valueOf(failure.getMessage())) : failure);
    }
}
