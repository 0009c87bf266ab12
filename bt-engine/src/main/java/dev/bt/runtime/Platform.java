package dev.bt.runtime;

import dev.bt.runtime.settings.Setting;
import dev.bt.runtime.settings.Settings;
import dev.bt.runtime.text.SafeLogger;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all runs of one engine share. Closing it stops them and leaves no thread behind. */
public final class Platform implements AutoCloseable {
    static final String STOPPING = "The script was stopped because the engine is shutting down";

    final Set<ScriptThread> threads = ConcurrentHashMap.newKeySet();

    private final Settings settings;
    private final Map<String, String> environment;
    private final Permissions permissions;
    private final Builtins builtins;
    private final Loader loader;
    private final PrintStream console;
    private final Stats stats = new Stats();
    private final long startMillis = System.currentTimeMillis();
    private final @Nullable ClassLoader hostLoader = Thread.currentThread().getContextClassLoader();
    private final Map<Class<?>, Object> services = new ConcurrentHashMap<>();
    private final Deque<AutoCloseable> openServices = new ArrayDeque<>();
    private volatile @Nullable ScheduledThreadPoolExecutor timer;
    private volatile boolean closed;

    /**
     * @param environment the environment variables that scripts see
     * @param console where {@code echo} and the output of background work go
     */
    public Platform(
            Settings settings, Map<String, String> environment, Builtins builtins, Loader loader, PrintStream console) {
        this.settings = settings;
        this.environment = environment;
        this.permissions = new Permissions(settings);
        this.builtins = builtins;
        this.loader = loader;
        this.console = console;
    }

    /** The log of the engine and its scripts. */
    public static System.Logger log() {
        return new SafeLogger(System.getLogger("dev.bt"));
    }

    public Settings settings() {
        return settings;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Permissions permissions() {
        return permissions;
    }

    public Builtins builtins() {
        return builtins;
    }

    public Loader loader() {
        return loader;
    }

    public PrintStream console() {
        return console;
    }

    public Stats stats() {
        return stats;
    }

    public long startMillis() {
        return startMillis;
    }

    public boolean isClosed() {
        return closed;
    }

    /** An unstarted thread that may run scripts. */
    public ScriptThread newThread(String name, Runnable work) {
        ScriptThread thread = new ScriptThread(this, name, work);
        thread.setContextClassLoader(hostLoader);
        return thread;
    }

    /** The threads that are alive now. */
    public List<ScriptThread> threads() {
        return List.copyOf(threads);
    }

    /** Runs a short action that never blocks on the engine's one timer thread. After closing, it never runs. */
    public Future<?> schedule(Runnable action, long delayMillis) {
        ScheduledThreadPoolExecutor started = timer;
        return (started != null ? started : startTimer()).schedule(action, delayMillis, TimeUnit.MILLISECONDS);
    }

    private synchronized ScheduledThreadPoolExecutor startTimer() {
        ScheduledThreadPoolExecutor started = timer;
        if (started == null) {
            started = new ScheduledThreadPoolExecutor(
                    1, work -> newThread("bt-timer", () -> keepTime(work)), new ThreadPoolExecutor.DiscardPolicy());
            started.setRemoveOnCancelPolicy(true);
            if (closed) {
                started.shutdown();
            }
            timer = started;
        }
        return started;
    }

    /** Even waiting takes memory. In a full heap the executor loses its thread, and cannot start the next. */
    private void keepTime(Runnable worker) {
        boolean isLost = false;
        do {
            try {
                if (isLost) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                    Objects.requireNonNull(timer).prestartCoreThread();
                } else {
                    worker.run();
                }
                return;
            } catch (OutOfMemoryError e) {
                isLost = true;
            }
        } while (!closed);
    }

    /** This engine's one instance of some library state, made on first use and closed with the engine if it can be. */
    public <T> T service(Class<T> type, Function<Platform, T> factory) {
        T known = startedService(type);
        return known != null ? known : start(type, factory);
    }

    /** The service if it has been made, and otherwise null. */
    public <T> @Nullable T startedService(Class<T> type) {
        return type.cast(services.get(type));
    }

    private synchronized <T> T start(Class<T> type, Function<Platform, T> factory) {
        T service = startedService(type);
        if (service == null) {
            if (closed) {
                throw new Cancelled(STOPPING);
            }
            service = factory.apply(this);
            services.put(type, service);
            if (service instanceof AutoCloseable resource) {
                openServices.push(resource);
            }
        }
        return service;
    }

    /** Cancels every run, closes the services, last one first, and waits a bounded time for the threads to end. */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        for (ScriptThread thread : threads) {
            Run run = thread.running();
            if (run != null) {
                run.deadline().shutDown();
            }
        }
        awaitScripts();
        closeServices();
        endThreads();
    }

    private Deadline shutdownPatience() {
        return Deadline.after(settings.number(Setting.IO_SHUTDOWN_TIMEOUT_MS));
    }

    /** Cancelled scripts need the services and the timer while they roll back and run their deferred blocks. */
    private void awaitScripts() {
        Deadline patience = shutdownPatience();
        try {
            while (isRunningScripts() && patience.remainingMillis() > 0) {
                Thread.sleep(2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isRunningScripts() {
        for (ScriptThread thread : threads) {
            if (thread != Thread.currentThread() && thread.running() != null) {
                return true;
            }
        }
        return false;
    }

    private void closeServices() {
        for (AutoCloseable service : openServices) {
            try {
                service.close();
            } catch (Exception e) {
                log().log(Level.WARNING, "Could not close " + service.getClass().getSimpleName(), e);
            }
        }
        ScheduledThreadPoolExecutor started = timer;
        if (started != null) {
            started.shutdownNow();
        }
    }

    private void endThreads() {
        List<ScriptThread> others = new ArrayList<>(threads);
        others.remove(Thread.currentThread());
        for (ScriptThread thread : others) {
            thread.interrupt();
        }
        Deadline patience = shutdownPatience();
        try {
            for (ScriptThread thread : others) {
                TimeUnit.MILLISECONDS.timedJoin(thread, patience.remainingMillis());
                if (thread.isAlive()) {
                    log().log(Level.WARNING, "The thread " + thread.getName() + " is still in a native call");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
