package dev.bt.internal.platform;

import dev.bt.internal.exec.Builtins;
import dev.bt.internal.exec.Loader;
import dev.bt.internal.exec.Permissions;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;
import dev.bt.spi.value.ScriptObject;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins the parts of one engine, and closes them in the right order. */
final class EnginePlatform implements Platform {
    private final Settings settings;
    private final Map<String, String> environment;
    private final Permissions permissions;
    private final Builtins builtins;
    private final PrintStream console;
    private final CachingLoader loader = new CachingLoader();
    private final Services services = new Services();
    private final ScriptThreads threads = new ScriptThreads();
    private final EngineTimer timer = new EngineTimer(this);
    private final List<StatsSource> statsSources = new CopyOnWriteArrayList<>(List.of(loader));
    private final long startMillis = System.currentTimeMillis();
    private volatile boolean closed;

    EnginePlatform(Settings settings, Map<String, String> environment, Builtins builtins, PrintStream console) {
        this.settings = settings;
        this.environment = environment;
        this.permissions = new Permissions(settings);
        this.builtins = builtins;
        this.console = console;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public Permissions permissions() {
        return permissions;
    }

    @Override
    public Builtins builtins() {
        return builtins;
    }

    @Override
    public Loader loader() {
        return loader;
    }

    @Override
    public PrintStream console() {
        return console;
    }

    @Override
    public long startMillis() {
        return startMillis;
    }

    @Override
    public Thread newThread(String name, Runnable work) {
        return threads.newThread(this, name, work);
    }

    @Override
    public List<ScriptThread> threads() {
        return threads.alive();
    }

    @Override
    public @Nullable Deadline deadlineOn(Thread thread) {
        Run run = thread instanceof ScriptThread ours ? ours.running() : null;
        return run == null ? null : run.deadline();
    }

    @Override
    public Future<?> schedule(Runnable action, long delayMillis) {
        return timer.schedule(action, delayMillis);
    }

    @Override
    public <T> T service(Class<T> type, Function<Platform, T> factory) {
        T known = services.find(type);
        return known != null ? known : services.start(type, factory, this);
    }

    @Override
    public <T> void provide(Class<T> type, T service) {
        services.add(type, service);
    }

    @Override
    public <T> void share(Class<T> type, T service) {
        services.share(type, service);
    }

    @Override
    public <T> @Nullable T startedService(Class<T> type) {
        return services.find(type);
    }

    @Override
    public void addStats(StatsSource source) {
        statsSources.add(source);
    }

    @Override
    public void reportStats(ScriptObject stats) {
        for (StatsSource source : statsSources) {
            source.report(stats);
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        if (!services.seal()) {
            return;
        }
        closed = true;
        // Cancelled scripts need the services and the timer while they roll back and run their deferred blocks.
        threads.stopScripts(patience());
        services.closeAll();
        timer.stop();
        threads.endAll(patience());
    }

    private Deadline patience() {
        return Deadline.after(settings.number(EngineSettings.IO_SHUTDOWN_TIMEOUT_MS));
    }
}
