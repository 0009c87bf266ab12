package dev.bt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.bt.engine.internal.Command;
import dev.bt.engine.internal.ScriptCall;
import dev.bt.engine.internal.Wiring;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.BadSetting;
import dev.bt.runtime.settings.Setting;
import dev.bt.runtime.settings.Settings;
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
        return env(Setting.IO_TIMEOUT_MS.key(), timeoutMillis);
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
        try (Platform platform =
                Wiring.platform(new Settings(Map.of(), environment), environment, functions, console)) {
            outcome = (request ? request(platform, main) : new Command(platform, main)).await();
        } catch (BadSetting e) {
            return new Ended("", e.getMessage());
        }
        String output = Case.withoutFinalLineBreaks(printed.toString(UTF_8));
        if (!(outcome instanceof Outcome.Failed failed)) {
            return new Ended(output, null);
        }
        if (failed.diagnostic().internal()) {
            throw new AssertionError(failed.diagnostic().text(), failed.cause());
        }
        return new Ended(output, failed.diagnostic().text());
    }

    private static ScriptCall request(Platform platform, Path main) {
        long timeout = platform.settings().number(Setting.IO_TIMEOUT_MS);
        Deadline deadline = Deadline.after(timeout);
        Project project = new Project(main.getParent(), (path, access, run) -> {}, true);
        Output output = Output.response(platform.settings().number(Setting.WEB_RESPONSE_BODY_LIMIT), true);
        return new ScriptCall(new Run(platform, project, deadline, output, "request")) {
            @Override
            protected Outcome perform() {
                Outcome outcome =
                        run.attempt(() -> run.runEntry(platform.loader().file(main, run), main));
                platform.console().print(output);
                return outcome;
            }
        };
    }
}
