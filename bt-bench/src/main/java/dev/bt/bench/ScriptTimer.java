package dev.bt.bench;

import dev.bt.annot.Builtin;
import dev.bt.engine.Engine;
import dev.bt.spi.ScriptRun;
import groovy.lang.GroovyShell;
import groovy.lang.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptEngine;
import javax.script.ScriptException;
import org.openjdk.nashorn.api.scripting.NashornScriptEngineFactory;

/**
 * Times one workload in this JVM: its function {@code work}, or the whole file if it has none. The arguments are the
 * file, and the milliseconds of the warm-up and of the measurement.
 */
public final class ScriptTimer {
    private static final String WORK = "work";
    private static final String BT_DRIVER = """
            include(timed_file)
            measure(type(work) == 'Fn' ? work : () -> include(timed_file), warm_ms, measure_ms)""";

    private ScriptTimer() {}

    public static void main(String[] arguments) throws Exception {
        Path file = Path.of(arguments[0]).toAbsolutePath();
        long warm = Long.parseLong(arguments[1]);
        long measure = Long.parseLong(arguments[2]);
        if (arguments[0].endsWith(".bt")) {
            try (Engine engine = Engine.builder().functions(Stopwatch.class).build()) {
                Map<String, Object> globals =
                        Map.of("timed_file", file.toString(), "warm_ms", warm, "measure_ms", measure);
                System.out.println(engine.compile(BT_DRIVER).run(globals).value());
            }
        } else {
            Callable<?> work = arguments[0].endsWith(".groovy") ? groovy(file) : nashorn(file);
            System.out.println(Timing.of(work, warm, measure).line());
        }
    }

    /** Lets the driver call back, since BT functions run only inside a run. */
    public static final class Stopwatch {
        private Stopwatch() {}

        @Builtin(name = "measure", doc = "Times `work`, and gives its answer and its median time.")
        public static String measure(ScriptRun run, Object work, long warmMillis, long measureMillis) throws Exception {
            return Timing.of(() -> run.call(work), warmMillis, measureMillis).line();
        }
    }

    private static Callable<?> groovy(Path file) throws IOException {
        Script script = new GroovyShell().parse(file.toFile());
        script.run();
        boolean isWhole = script.getMetaClass().respondsTo(script, WORK).isEmpty();
        return isWhole ? script::run : () -> script.invokeMethod(WORK, new Object[0]);
    }

    private static Callable<?> nashorn(Path file) throws IOException, ScriptException {
        ScriptEngine engine = new NashornScriptEngineFactory().getScriptEngine();
        CompiledScript script = ((Compilable) engine).compile(Files.readString(file));
        script.eval();
        return engine.get(WORK) == null ? script::eval : () -> ((Invocable) engine).invokeFunction(WORK);
    }
}
