package dev.bt.servlet.internal;

import dev.bt.servlet.internal.exchange.TomcatContext;
import dev.bt.servlet.internal.exchange.Traffic;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Backlog;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import jakarta.servlet.ServletContext;
import java.lang.System.Logger.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The first half of a shutdown: lasting connections close, and what has been accepted gets its time to end. */
final class Drain implements AutoCloseable {
    private static final long POLL_MILLIS = 5;

    private final Traffic traffic;
    private final Backlog background = new Backlog();
    private final int timeoutMillis;

    /** A container that stops gracefully waits for every open response before it tells a webapp anything. */
    private final Thread exitHook;

    private @Nullable AutoCloseable stopListener;
    private @Nullable Deadline patience;

    Drain(ScriptRuntime platform, Traffic traffic) {
        this.traffic = traffic;
        this.timeoutMillis = platform.settings().number(WebSettings.DRAIN_TIMEOUT_MS);
        this.exitHook = new Thread(traffic.lasting()::close, "bt-exit");
        platform.provide(Backlog.class, background);
    }

    /** Arranges to hear of a shutdown as early as the container allows. */
    void watch(ServletContext context) {
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
            TomcatContext tomcat = TomcatContext.behind(context);
            if (tomcat != null) {
                stopListener = tomcat.beforeStop(this::await);
            }
        } catch (ReflectiveOperationException | IllegalStateException e) {
            ScriptRuntime.log().log(Level.DEBUG, "Event streams will stay open until the filter is destroyed", e);
        }
    }

    /** All calls share one timeout. */
    private synchronized void await() {
        if (patience == null) {
            patience = Deadline.after(Math.max(1, timeoutMillis));
        }
        traffic.stop();
        background.beginDrain();
        try {
            // Requests first, since one may start a task as its last act.
            while ((traffic.openRequests() > 0 || background.size() > 0) && patience.remainingMillis() > 0) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits, and logs what the caller is then about to drop. */
    @Override
    public void close() {
        await();
        long requests = traffic.openRequests();
        long work = background.size();
        if (requests > 0 || work > 0) {
            warn("Shutdown drops what did not end within " + timeoutMillis + " ms ("
                    + WebSettings.DRAIN_TIMEOUT_MS.key() + "). Tasks and worker jobs: " + work + ". Requests: "
                    + requests + ".");
        }
        try {
            if (stopListener != null) {
                stopListener.close();
            }
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (Exception e) {
            ScriptRuntime.log().log(Level.DEBUG, "A shutdown listener stays, as it does when the JVM is exiting", e);
        }
    }

    private void warn(String message) {
        // The JDK takes the handlers off its log as soon as the JVM begins to exit.
        if (exitHook.getState() != Thread.State.NEW && Logger.getLogger("").getHandlers().length == 0) {
            System.err.println(message);
        } else {
            ScriptRuntime.log().log(Level.WARNING, message);
        }
    }
}
