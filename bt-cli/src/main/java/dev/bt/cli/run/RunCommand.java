package dev.bt.cli.run;

import dev.bt.cli.server.TomcatListener;
import dev.bt.cli.support.ExtensionPackages;
import dev.bt.cli.support.Failures;
import dev.bt.engine.HostFunctions;
import dev.bt.servlet.internal.WebModule;
import dev.bt.spi.Outcome;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.service.Invocation;
import dev.bt.spi.service.WebListener;
import dev.bt.spi.value.ScriptObject;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import picocli.CommandLine;

/** {@code bt run FILE ARG...}. */
@CommandLine.Command(name = "run", description = "Run a script.")
public final class RunCommand implements Callable<Integer> {
    @CommandLine.Parameters(index = "0", paramLabel = "FILE", description = "The script.")
    String file = "";

    @CommandLine.Parameters(index = "1..*", paramLabel = "ARG", description = "What the script finds in BT.args.")
    List<String> arguments = new ArrayList<>();

    /** At any exit, Ctrl-C included, stops what still runs, so that it rolls back and releases what it holds. */
    private static final class Shutdown implements Runnable {
        private final ScriptRuntime platform;
        private final LazyListener listener;

        Shutdown(ScriptRuntime platform, LazyListener listener) {
            this.platform = platform;
            this.listener = listener;
        }

        @Override
        public void run() {
            // Sites may need longer to finish their work than a cancelled script is given.
            for (WebListener.Server server : listener.started) {
                server.close();
            }
            platform.close();
            platform.console().flush();
        }
    }

    /** Keeps Tomcat's classes out of the start of scripts that serve nothing. */
    private static final class LazyListener implements WebListener {
        final Queue<Server> started = new ConcurrentLinkedQueue<>();

        @Override
        public Server listen(ScriptObject config, ScriptRun run) {
            Server server = new TomcatListener().listen(config, run);
            started.add(server);
            return new Server() {
                @Override
                public String address() {
                    return server.address();
                }

                @Override
                public void close() {
                    server.close();
                    started.remove(server);
                }
            };
        }
    }

    @Override
    public Integer call() {
        return run(file, arguments);
    }

    /** Gives the exit status. */
    public static int run(String file, List<String> arguments) {
        Path script = Path.of(file);
        ExtensionPackages.warnIfIn(script.resolveSibling(""));
        Map<String, String> environment = System.getenv();
        ScriptOutput output = new ScriptOutput();
        Settings settings = WebModule.ENGINE.settings(Map.of(), environment);
        // Searching bt.jar for host functions, of which it has none, would take a fifth of the start-up time.
        List<Class<?>> hostFunctions = System.getProperty("java.class.path").contains(File.pathSeparator)
                ? HostFunctions.onClassPath()
                : List.of();
        // With the web module, a command that calls header() hears that it needs a request, and not that it is
        // undefined.
        ScriptRuntime platform = WebModule.ENGINE.start(settings, environment, hostFunctions, output.stream());
        Invocation invocation = new Invocation(arguments);
        platform.provide(Invocation.class, invocation);
        LazyListener listener = new LazyListener();
        platform.provide(WebListener.class, listener);
        Runtime.getRuntime().addShutdownHook(new Thread(new Shutdown(platform, listener), "bt-shutdown"));
        output.start();
        Outcome outcome = Embedding.runCommand(platform, script);
        // Closing logs the failures that no script read, and by the time of the hook the JDK has shut its log down.
        platform.close();
        output.flushOrExit();
        return outcome instanceof Outcome.Failed failed ? Failures.report(failed.cause()) : invocation.exitStatus();
    }
}
