package dev.bt.cli.testing;

import dev.bt.spi.Outcome;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.UnsavedWork;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.value.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The run of one test file. */
final class TestFile {
    /** Stands for a test's name when the code around the tests fails. */
    static final String OUTSIDE_TESTS = "(outside the tests)";

    private final ScriptRun run;
    private final String label;
    private final int timeoutSeconds;
    private final Consumer<TestResult> results;
    private boolean isInTest;
    private boolean hasTestTimedOut;
    private @Nullable Future<?> timer;

    TestFile(ScriptRun run, String label, int timeoutSeconds, Consumer<TestResult> results) {
        this.run = run;
        this.label = label;
        this.timeoutSeconds = timeoutSeconds;
        this.results = results;
    }

    /** Runs the file to its end, and closes the run. */
    void execute(Path file) {
        run.resources().attach(TestFile.class, this);
        CompletableFuture.runAsync(
                        () -> runEntry(file),
                        work -> run.platform().newThread("bt-test", work).start())
                .join();
    }

    private void runEntry(Path file) {
        long start = System.nanoTime();
        try (run) {
            restartTimer();
            Outcome outcome = UnsavedWork.settle(
                    run, run.attempt(() -> run.files().runEntry(run.files().load(file), file)));
            if (outcome instanceof Outcome.Failed && !hasTestTimedOut) {
                report(OUTSIDE_TESTS, start, outcome);
            }
        }
    }

    void test(String name, Object body) {
        if (isInTest) {
            throw new Fault("a test cannot hold another test");
        }
        long start = System.nanoTime();
        long earlierWork = UnsavedWork.mark(run);
        restartTimer();
        isInTest = true;
        Outcome outcome = UnsavedWork.settle(run, earlierWork, run.attempt(() -> run.call(body)));
        isInTest = false;
        restartTimer();
        hasTestTimedOut = run.deadline().isCancelled() && outcome instanceof Outcome.Failed;
        report(name, start, outcome);
        run.deadline().check();
    }

    private void restartTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = run.platform()
                .schedule(
                        () -> run.deadline()
                                .cancel("stopped after " + timeoutSeconds
                                        + " s (--timeout); the rest of this file did not run"),
                        TimeUnit.SECONDS.toMillis(timeoutSeconds));
    }

    private void report(String name, long start, Outcome outcome) {
        String failure = null;
        if (outcome instanceof Outcome.Failed failed) {
            failure = Embedding.diagnose(failed.cause()).text();
        } else if (outcome instanceof Outcome.Exited) {
            failure = "exit() ended the test before its last line";
        }
        run.output().flush();
        results.accept(new TestResult(label, name, Duration.ofNanos(System.nanoTime() - start), failure));
    }
}
