package dev.bt.cli;

import dev.bt.cli.server.TomcatListener;
import dev.bt.engine.internal.Command;
import dev.bt.engine.internal.Wiring;
import dev.bt.lib.net.WebListener;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Run;
import dev.bt.runtime.settings.Settings;
import dev.bt.servlet.internal.script.ResponseFunctions;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;

/** {@code bt run FILE}. */
@CommandLine.Command(name = "run", description = "Run a script.")
final class RunCommand implements Callable<Integer> {
    @CommandLine.Parameters(paramLabel = "FILE", description = "The script.")
    String file = "";

    /** At any exit, Ctrl-C included, stops what still runs, so that it rolls back and releases what it holds. */
    private static final class Shutdown implements Runnable {
        private final Platform platform;

        Shutdown(Platform platform) {
            this.platform = platform;
        }

        @Override
        public void run() {
            platform.close();
            platform.console().flush();
        }
    }

    /** Keeps Tomcat's classes, and the cost of linking a lambda, out of the start of scripts that serve nothing. */
    private static final class LazyListener implements WebListener, Function<Platform, WebListener> {
        @Override
        public WebListener apply(Platform platform) {
            return this;
        }

        @Override
        public Server listen(BtObject config, Run run) {
            return new TomcatListener().listen(config, run);
        }
    }

    @Override
    public Integer call() {
        return run(file);
    }

    static int run(String file) {
        Map<String, String> environment = System.getenv();
        ScriptOutput output = new ScriptOutput();
        Settings settings = new Settings(Map.of(), environment);
        // They work only in a request, but a command that calls one should hear that, and not that it is undefined.
        List<Class<?>> more = List.of(ResponseFunctions.class);
        // Searching bt.jar for host functions, of which it has none, would take a fifth of the start-up time.
        Platform platform = System.getProperty("java.class.path").contains(File.pathSeparator)
                ? Wiring.platform(settings, environment, more, output.stream())
                : Wiring.standardPlatform(settings, environment, more, output.stream());
        platform.service(WebListener.class, new LazyListener());
        Runtime.getRuntime().addShutdownHook(new Thread(new Shutdown(platform), "bt-shutdown"));
        output.start();
        Outcome outcome = new Command(platform, Path.of(file)).await();
        // Closing logs the failures that no script read, and by the time of the hook the JDK has shut its log down.
        platform.close();
        output.flushOrExit();
        return outcome instanceof Outcome.Failed failed ? Failures.report(failed.cause()) : 0;
    }
}
