package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.Embedding;
import dev.bt.testing.Folders;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** One node of a site in this JVM, as a host would start it. Its clock runs, and can be put forward. */
final class JobNode implements AutoCloseable {
    private final class MovableClock extends Clock {
        @Override
        public Instant instant() {
            return Instant.now().plus(ahead);
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }

    final ScriptRuntime runtime;
    private final ByteArrayOutputStream console = new ByteArrayOutputStream();
    private final Project project;
    private final Runnable startJobs;
    private volatile Duration ahead = Duration.ZERO;

    JobNode(Path root, String contextPath, String url, Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(Map.of("BT_DB_URL", url, "TZ", "UTC"));
        environment.putAll(more);
        Embedding embedding = new Embedding();
        runtime = embedding.start(
                embedding.settings(Map.of(), environment),
                environment,
                List.of(),
                new PrintStream(console, true, StandardCharsets.UTF_8));
        runtime.provide(Clock.class, new MovableClock());
        project = Project.unconfined(root);
        startJobs = Embedding.hostJobs(runtime, contextPath, () -> project);
    }

    JobNode(Path root, String url) {
        this(root, "", url, Map.of());
    }

    /** Ends its start-up. */
    JobNode open() {
        startJobs.run();
        return this;
    }

    JobNode at(String instant) {
        ahead = Duration.between(Instant.now(), Instant.parse(instant));
        return this;
    }

    /** What a script prints, or the message of its failure. */
    String run(String source) {
        Path file = project.root()
                .resolve("page-" + UUID.nameUUIDFromBytes(source.getBytes(StandardCharsets.UTF_8)) + ".bt");
        synchronized (JobNode.class) {
            if (!Files.exists(file)) {
                Folders.write(file, source);
            }
        }
        return CompletableFuture.supplyAsync(
                        () -> run(file), work -> runtime.newThread("page", work).start())
                .join();
    }

    private String run(Path file) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (ScriptRun run = runtime.newRun(RunPlan.streaming(project, output))) {
            Outcome outcome = run.attempt(() -> run.files().runEntry(run.files().load(file), file));
            run.output().flush();
            return outcome instanceof Outcome.Failed failed
                    ? Embedding.diagnose(failed.cause()).message()
                    : output.toString(StandardCharsets.UTF_8).strip();
        }
    }

    /** The lines that its jobs have printed. */
    List<String> printed() {
        return console.toString(StandardCharsets.UTF_8).lines().toList();
    }

    void awaitPrinted(String... lines) {
        Await.until("jobs have printed " + List.of(lines), () -> printed().size() >= lines.length);
        assertThat(printed()).containsExactlyInAnyOrder(lines);
    }

    void awaitResult(String source, String expected) {
        try {
            Await.until(source + " prints " + expected, () -> run(source).equals(expected));
        } catch (AssertionError gaveUp) {
            throw new AssertionError("it prints " + run(source), gaveUp);
        }
    }

    void awaitNoJobs() {
        awaitResult("print BT.jobs()", "[]");
    }

    @Override
    public void close() {
        runtime.close();
    }
}
