package dev.bt.it.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.platform.Units;
import dev.bt.internal.platform.Wiring;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.spi.Deadline;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.value.Fault;
import dev.bt.testing.Folders;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs damaged scripts, and sound ones on damaged input. They can read two components, and reach nothing else. */
final class FuzzEngine implements AutoCloseable {
    /** For what may rightly never end. */
    static final int BRIEFLY = 30;

    /** For a parser, whose slowness a deadline would hide. */
    static final int PATIENTLY = 60_000;

    /** A script's {@code assert} with this message reports a wrong result, and no clean error. */
    private static final String WRONG_RESULT = "a wrong result";

    private final Wiring wiring = new Wiring(List.of());
    private final Platform platform = wiring.platform(
            wiring.settings(Map.of("BT_PERMISSION_DENY", "all", "BT_MAIL_FROM", "shop@example.com"), Map.of()),
            Map.of(),
            List.of(),
            new PrintStream(OutputStream.nullOutputStream()));
    private final Path folder = Folders.temporary();
    private final Project project = new Project(folder, this::allowComponents, true, true);

    FuzzEngine() {
        Folders.write(folder.resolve("_layout.bt"), "# TPL\n<title>${title}</title><main>${content}</main>");
        Folders.write(
                folder.resolve("_field.bt"), "# TPL\n<input name=${name} value=\"${value}\" required=\"${value}\">");
    }

    private void allowComponents(Path path, Project.Access access, ScriptRun run) {
        if (access != Project.Access.INCLUDE || !path.startsWith(folder)) {
            throw new Fault("no files here");
        }
    }

    Platform platform() {
        return platform;
    }

    Path folder() {
        return folder;
    }

    /** Tells whether the script ends well for a text, which is its global {@code input}. It may call {@code holds(c)}. */
    Predicate<String> reading(String script, int millis) {
        Unit unit = compile("fn holds(condition) { assert(condition, '" + WRONG_RESULT + "') }\n" + script);
        return input -> run(unit, input, millis) != null;
    }

    /** What the source prints, or null after a clean error. */
    @Nullable
    String output(String source, String input) {
        Unit unit;
        try {
            unit = compile(source);
        } catch (SyntaxError clean) {
            return null;
        }
        return run(unit, input, BRIEFLY);
    }

    private static Unit compile(String text) {
        return Units.of(Parser.parseFile(Source.of("main.bt", text)));
    }

    private @Nullable String run(Unit unit, String input, int millis) {
        Deadline deadline = Deadline.after(millis);
        Future<?> expiry = platform.schedule(deadline::expire, millis);
        try (Run run = platform.newRun(RunPlan.request(project, deadline, 1 << 20))) {
            run.globals().set("input", input);
            Outcome outcome = run.attempt(() -> run.files().execute(unit, folder.resolve("main.bt")));
            if (!(outcome instanceof Outcome.Failed failed)) {
                return new String(run.output().buffer(), 0, run.output().size(), UTF_8);
            }
            Diagnostic diagnostic = Diagnostics.of(failed.cause());
            if (diagnostic.internal() || diagnostic.message().contains(WRONG_RESULT)) {
                throw new AssertionError(diagnostic.message(), failed.cause());
            }
            return null;
        } finally {
            expiry.cancel(false);
        }
    }

    @Override
    public void close() {
        platform.close();
        Folders.delete(folder);
    }
}
