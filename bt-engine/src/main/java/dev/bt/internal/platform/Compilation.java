package dev.bt.internal.platform;

import dev.bt.internal.exec.Unit;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One source text that is compiled once, by the first thread to need it. A syntax error is remembered too. */
abstract class Compilation {
    private static final long DEADLINE_CHECK_MILLIS = 5;

    private final ReentrantLock compiling = new ReentrantLock();
    private volatile @Nullable Unit unit;
    private @Nullable SyntaxError error;

    abstract int sourceSize();

    abstract Unit compile();

    final Unit unit(Deadline deadline) {
        Unit ready = unit;
        return ready != null ? ready : compileOnce(deadline);
    }

    /** If the compiling thread is cancelled, nothing is remembered and a waiting one takes over. */
    private Unit compileOnce(Deadline deadline) {
        awaitTurn(deadline);
        try {
            if (error != null) {
                throw error;
            }
            Unit ready = unit;
            if (ready == null) {
                ready = compile();
                unit = ready;
            }
            return ready;
        } catch (SyntaxError e) {
            error = e;
            // The remembered error has no stack, so it could not tell which include led to it.
            throw new Fault(e.getMessage(), e);
        } finally {
            compiling.unlock();
        }
    }

    private void awaitTurn(Deadline deadline) {
        if (compiling.tryLock()) {
            return;
        }
        try (Deadline.Wait ignored = deadline.beginWait()) {
            while (!compiling.tryLock(DEADLINE_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                deadline.checkClock();
            }
        } catch (InterruptedException e) {
            throw deadline.interrupted();
        }
    }
}
