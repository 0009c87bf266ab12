package dev.bt.engine;

import dev.bt.internal.exec.Loader;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.host.call.NamedObjects;
import dev.bt.internal.platform.CommandCall;
import dev.bt.internal.platform.Units;
import dev.bt.internal.platform.Wiring;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.spi.Project;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Compiles and runs BT scripts. An engine is safe to share between threads. Keep one for the life of the application,
 * since it holds the compile cache, connection pools and workers, and close it at the end.
 *
 * <pre>{@code
 * try (Engine engine = Engine.builder().build()) {
 *     Script greeting = engine.compile("'Hello, ' + name");
 *     Object text = greeting.run(Map.of("name", "Ada")).value();
 * }
 * }</pre>
 *
 * <p>Scripts have the rights of the process, less what {@code BT_PERMISSION_DENY} withholds. An engine is no sandbox.
 */
public final class Engine implements AutoCloseable {
    private static final String INLINE_NAME = "script";

    private final Platform platform;
    private final Path root;

    private final HostContext context;

    private Engine(Platform platform, Path root, HostContext context) {
        this.context = context;
        this.platform = platform;
        this.root = root;
    }

    /** Starts to configure an engine. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Compiles a script or, if the first line is {@code # TPL}, a template. Its relative paths start at the engine's
     * {@linkplain Builder#root root}.
     *
     * @throws ScriptException if the source has a mistake
     */
    public Script compile(String source) {
        return compile(INLINE_NAME, source);
    }

    /** @param name what messages and stack traces call the source */
    Script compile(String name, String source) {
        Script script =
                new Script(platform, context, Project.unconfined(root), root.resolve(INLINE_NAME), once(name, source));
        script.compile();
        return script;
    }

    /**
     * Compiles a script or template file. Each run uses the file as it is at that time. Its folder is the project root.
     *
     * @param file absolute, or relative to the engine's {@linkplain Builder#root root}
     * @throws ScriptException if the file cannot be read or has a mistake
     */
    public Script load(Path file) {
        Path absolute = root.resolve(file).normalize();
        Loader loader = platform.loader();
        Script script = new Script(
                platform, context, CommandCall.projectOf(absolute), absolute, run -> loader.file(absolute, run));
        script.compile();
        return script;
    }

    private static Function<Run, Unit> once(String name, String source) {
        AtomicReference<Unit> compiled = new AtomicReference<>();
        return run -> compiled.updateAndGet(
                unit -> unit != null ? unit : Units.of(Parser.parseFile(Source.of(name, source))));
    }

    /** Stops every script, task and worker, closes the connections, and waits briefly for the threads to end. */
    @Override
    public void close() {
        platform.close();
    }

    /** The configuration of an {@link Engine}. */
    public static final class Builder {
        private final Map<String, String> settings = new HashMap<>();
        private final List<Class<?>> functions = new ArrayList<>();
        private final Map<String, Object> objects = new LinkedHashMap<>();
        private final List<HostContext> contexts = new ArrayList<>();
        private @Nullable DataSource dataSource;
        private Map<String, String> environment = System.getenv();
        private PrintStream console = System.out;
        private Path root = Path.of("");

        private Builder() {}

        /**
         * Gives a setting, such as {@code BT_PERMISSION_DENY}, a value that wins over system properties and the
         * environment. The settings of a webapp mean nothing here, and are ignored.
         */
        public Builder setting(String name, String value) {
            if (!name.startsWith("BT_")) {
                throw new IllegalArgumentException(name + " is not a setting; their names start with BT_");
            }
            if (!name.startsWith("BT_WEB_") && !name.equals("BT_FS_ROOTS")) {
                settings.put(name, value);
            }
            return this;
        }

        /** Offers the {@link dev.bt.annot.Builtin} members of public classes, besides any {@link HostFunctions}. */
        public Builder functions(Class<?>... classes) {
            functions.addAll(List.of(classes));
            return this;
        }

        /**
         * Makes an object a global, whose public methods scripts may call from many threads at once. What they return is
         * converted as by {@link Host#toScript}.
         */
        public Builder object(String name, Object object) {
            objects.put(name, Objects.requireNonNull(object, name));
            return this;
        }

        /** Sets the database that scripts know as {@code db}. The engine never closes it. */
        public Builder dataSource(DataSource pool) {
            dataSource = pool;
            return this;
        }

        /** Adds a hook that carries context from the thread that calls {@link Script#run} to the script's. */
        public Builder context(HostContext hook) {
            contexts.add(hook);
            return this;
        }

        /** Replaces the process's environment variables, for scripts and for settings. */
        public Builder environment(Map<String, String> variables) {
            environment = Map.copyOf(variables);
            return this;
        }

        /** Sets where {@code echo} and background work write, by default {@code System.out}. They write UTF-8. */
        public Builder console(PrintStream stream) {
            console = stream;
            return this;
        }

        /** Sets the folder that relative paths start from, by default the working directory. */
        public Builder root(Path folder) {
            root = folder;
            return this;
        }

        /**
         * Makes the engine. It starts no thread until a script needs one.
         *
         * @throws IllegalArgumentException if a setting, a host function or an object is wrong; the message says how
         */
        public Engine build() {
            Wiring wiring = new Wiring(List.of());
            List<Class<?>> offered = new ArrayList<>(functions);
            offered.addAll(HostFunctions.onClassPath());
            Platform platform = wiring.platform(wiring.settings(settings, environment), environment, offered, console);
            objects.forEach((name, object) -> NamedObjects.of(platform).add(name, object));
            if (dataSource != null) {
                platform.share(DataSource.class, dataSource);
            }
            return new Engine(platform, root.toAbsolutePath().normalize(), HostContext.withDefaults(contexts));
        }
    }
}
