package dev.bt.internal.platform;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads of one engine, and how they are ended. */
final class ScriptThreads {
    private final Set<ScriptThread> alive = ConcurrentHashMap.newKeySet();
    private final @Nullable ClassLoader hostLoader = Thread.currentThread().getContextClassLoader();

    ScriptThread newThread(Platform platform, String name, Runnable work) {
        ScriptThread thread = new ScriptThread(platform, alive, name, work);
        thread.setContextClassLoader(hostLoader);
        return thread;
    }

    List<ScriptThread> alive() {
        return List.copyOf(alive);
    }

    /** Cancels every run, and waits that long at most for them to end. */
    void stopScripts(Deadline patience) {
        for (ScriptThread thread : alive) {
            Run run = thread.running();
            if (run != null) {
                run.deadline().shutDown();
            }
        }
        try {
            while (isRunningScripts() && patience.remainingMillis() > 0) {
                Thread.sleep(2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isRunningScripts() {
        for (ScriptThread thread : alive) {
            if (thread != Thread.currentThread() && thread.running() != null) {
                return true;
            }
        }
        return false;
    }

    /** Interrupts every other thread, and waits that long at most for them to end. */
    void endAll(Deadline patience) {
        List<ScriptThread> others = new ArrayList<>(alive);
        others.remove(Thread.currentThread());
        for (ScriptThread thread : others) {
            thread.interrupt();
        }
        try {
            for (ScriptThread thread : others) {
                TimeUnit.MILLISECONDS.timedJoin(thread, patience.remainingMillis());
                if (thread.isAlive()) {
                    ScriptRuntime.log().log(
                            Level.WARNING, "The thread " + thread.getName() + " is still in a native call");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
