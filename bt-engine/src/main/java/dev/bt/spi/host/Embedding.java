package dev.bt.spi.host;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.trace.CodeMap;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.topic.Subscribers;
import dev.bt.internal.lib.jobs.JobList;
import dev.bt.internal.lib.jobs.JobSite;
import dev.bt.internal.platform.CommandCall;
import dev.bt.internal.platform.Wiring;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.LibraryModule;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Audience;
import dev.bt.spi.value.ScriptFrame;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Makes engines that have the standard library and some modules of their host, and does what needs all of an engine. */
public final class Embedding {
    private final Wiring wiring;

    public Embedding(LibraryModule... modules) {
        wiring = new Wiring(List.of(modules));
    }

    public List<Setting> knownSettings() {
        return wiring.knownSettings();
    }

    /** Checks the settings of its modules, as {@link Settings#Settings} describes. */
    public Settings settings(Map<String, String> explicit, Map<String, String> environment) {
        return wiring.settings(explicit, environment);
    }

    /**
     * Makes an engine. It starts no thread until a script needs one.
     *
     * @param environment the environment variables that scripts see
     * @param hostFunctions public classes with {@code @Builtin} members
     * @param console where {@code echo} and the output of background work go
     * @throws IllegalArgumentException if a class declares a built-in wrongly, or takes a name that is in use
     */
    public ScriptRuntime start(
            Settings settings, Map<String, String> environment, List<Class<?>> hostFunctions, PrintStream console) {
        return wiring.platform(settings, environment, hostFunctions, console);
    }

    /** Runs a file as a command: unconfined, with no deadline, printing to the console. It waits for the end. */
    public static Outcome runCommand(ScriptRuntime runtime, Path script) {
        return new CommandCall((Platform) runtime, script).await();
    }

    /**
     * Runs the timers and callbacks that a script has left, on its thread, until nothing keeps them alive.
     *
     * @return {@code ended}, or the failure if the script had failed or is cancelled
     */
    public static Outcome runToEnd(ScriptRun run, Outcome ended) {
        return Scheduler.runToEnd((Run) run, ended);
    }

    /** It may wait for the connection to other nodes. */
    public static Audience.Registry topics(ScriptRun run) {
        return Subscribers.of((Run) run)::add;
    }

    /**
     * Makes the engine's jobs those of a site. They wait until the result is run, which the host does after start-up.
     *
     * @param project gives that of the site's current release
     */
    public static Runnable hostJobs(ScriptRuntime runtime, String contextPath, Supplier<Project> project) {
        JobSite site = new JobSite((Platform) runtime, contextPath, project);
        runtime.provide(JobSite.class, site);
        return site::open;
    }

    /** Whether a job of the run's site is running or due. */
    public static boolean hasDueJobs(ScriptRun run) {
        return JobList.hasWork((Run) run);
    }

    public static Diagnostic diagnose(Throwable failure) {
        return Diagnostics.of(failure);
    }

    /** The script calls in a JVM stack trace, innermost first. */
    public static List<? extends ScriptFrame> framesIn(StackTraceElement[] trace) {
        return CodeMap.frames(trace);
    }
}
