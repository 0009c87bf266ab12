package dev.bt.spi;

import dev.bt.spi.text.SafeLogger;
import dev.bt.spi.value.ScriptObject;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What all runs of one engine share. Closing it stops them and leaves no thread behind. */
public interface ScriptRuntime extends AutoCloseable {
    /** Puts its current figures into the sections of the report that {@code BT.stats()} gives. */
    interface StatsSource {
        void report(ScriptObject stats);
    }

    /** The log of the engine and its scripts. */
    static System.Logger log() {
        return new SafeLogger(System.getLogger("dev.bt"));
    }

    Settings settings();

    /** Where {@code echo} and the output of background work go. */
    PrintStream console();

    /** Makes a run, which nothing else does. The caller closes it. */
    ScriptRun newRun(RunPlan plan);

    /** An unstarted thread that may run scripts. */
    Thread newThread(String name, Runnable work);

    /** Those of its threads that are alive now. */
    List<? extends Thread> threads();

    /** The deadline of the run whose code one of its threads is running, or null. */
    @Nullable
    Deadline deadlineOn(Thread thread);

    /** Runs a short action that never blocks on the engine's one timer thread. After closing, it never runs. */
    Future<?> schedule(Runnable action, long delayMillis);

    /** Offers the engine something that only its host can do. It is closed with the engine if it can be. */
    <T> void provide(Class<T> type, T service);

    /** As {@link #provide}, for something that the host goes on using, and so closes itself. */
    <T> void share(Class<T> type, T service);

    /** The service of that type if it has been made or provided, and otherwise null. */
    <T> @Nullable T startedService(Class<T> type);

    void addStats(StatsSource source);

    /** Has every source overwrite its part of a report. */
    void reportStats(ScriptObject stats);

    boolean isClosed();

    @Override
    void close();
}
