package dev.bt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.platform.CommandCall;
import dev.bt.internal.platform.ScriptCall;
import dev.bt.internal.platform.Wiring;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.testing.Case;
import dev.bt.testing.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/**
 * Runs a script in an engine and a folder of its own: {@code Scripts.output("print 1")}, or with more set up,
 * {@code Scripts.script(source).env("A", "1").file("b.bt", "...").failure()}.
 */
public final class Scripts {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int BODY_LIMIT = 64 << 20;

    /**
     * How a script ended.
     *
     * @param output what it printed and echoed, less the final line breaks
     * @param error its diagnostic, or null if it succeeded
     */
    public record Ended(String output, @Nullable String error) {}

    private final Map<String, String> files = new LinkedHashMap<>();
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private List<Class<?>> functions = List.of();
    private @Nullable Path folder;
    private boolean request;

    private Scripts() {}

    /** What a script prints. It must succeed. */
    public static String output(String source) {
        return script(source).output();
    }

    /** The diagnostic of a script. It must fail. */
    public static String failure(String source) {
        return script(source).failure();
    }

    public static Scripts script(String source) {
        return new Scripts().file(Case.MAIN, source);
    }

    public Scripts file(String path, String text) {
        files.put(path, text);
        return this;
    }

    /** Sets an environment variable, and so also the setting of that name. */
    public Scripts env(String name, Object value) {
        environment.put(name, value.toString());
        return this;
    }

    public Scripts functions(Class<?>... classes) {
        functions = List.of(classes);
        return this;
    }

    /** Uses this folder, and leaves it in place. */
    public Scripts in(Path directory) {
        folder = directory;
        return this;
    }

    /** Applies the web policy, template escaping and a deadline. There is no {@code web} object. */
    public Scripts inRequest(long timeoutMillis) {
        request = true;
        return env(EngineSettings.IO_TIMEOUT_MS.key(), timeoutMillis);
    }

    public String output() {
        Ended ended = run();
        return ended.error() == null
                ? ended.output()
                : fail("The script failed:%n%s%nafter printing:%n%s", ended.error(), ended.output());
    }

    public String failure() {
        Ended ended = run();
        assertThat(ended.error())
                .withFailMessage("The script should have failed, but printed:%n%s", ended.output())
                .isNotNull();
        return ended.error();
    }

    /** Runs the script. An internal error of the engine fails the test, whatever the test expects. */
    public Ended run() {
        try {
            Path directory = folder != null ? folder.toRealPath() : Folders.temporary();
            try {
                Path main = new Case("", files, Map.of(), null, null, List.of()).writeTo(directory);
                return Assertions.assertTimeoutPreemptively(PATIENCE, () -> run(main));
            } finally {
                if (folder == null) {
                    Folders.delete(directory);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Ended run(Path main) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream console = new PrintStream(printed, true, UTF_8);
        Outcome outcome;
        try (Platform platform = new Wiring(List.of())
                .platform(new Wiring(List.of()).settings(Map.of(), environment), environment, functions, console)) {
            outcome = (request ? request(platform, main) : new CommandCall(platform, main)).await();
        } catch (BadSetting e) {
            return new Ended("", e.getMessage());
        }
        String output = Case.withoutFinalLineBreaks(printed.toString(UTF_8));
        if (!(outcome instanceof Outcome.Failed failed)) {
            return new Ended(output, null);
        }
        if (Diagnostics.of(failed.cause()).internal()) {
            throw new AssertionError(Diagnostics.of(failed.cause()).text(), failed.cause());
        }
        return new Ended(output, Diagnostics.of(failed.cause()).text());
    }

    private static ScriptCall request(Platform platform, Path main) {
        long timeout = platform.settings().number(EngineSettings.IO_TIMEOUT_MS);
        Deadline deadline = Deadline.after(timeout);
        Project project = new Project(main.getParent(), (path, access, run) -> {}, true, true);
        return new ScriptCall(platform.newRun(RunPlan.request(project, deadline, BODY_LIMIT))) {
            @Override
            protected Outcome perform() {
                Outcome outcome =
                        run.attempt(() -> run.files().runEntry(run.files().load(main), main));
                platform.console().print(run.output());
                return outcome;
            }
        };
    }
}
