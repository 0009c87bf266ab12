package dev.bt.servlet.internal.monitor;

import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.pool.Job;
import dev.bt.servlet.internal.pool.PoolCounts;
import dev.bt.servlet.internal.pool.ScriptPool;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptFrame;
import dev.bt.spi.value.ScriptObject;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Reports a webapp's figures to JMX and to {@code BT.stats()}. */
public final class Monitor implements WebappMXBean, AutoCloseable {
    private final ScriptRuntime platform;
    private final ScriptPool pool;
    private final Buffers buffers;
    private @Nullable ObjectName name;

    public Monitor(ScriptRuntime platform, ScriptPool pool, Buffers buffers) {
        this.platform = platform;
        this.pool = pool;
        this.buffers = buffers;
    }

    public void register(String host, String contextPath) {
        platform.addStats(this::report);
        String base = "dev.bt:type=Webapp,host=" + ObjectName.quote(host) + ",context="
                + ObjectName.quote(contextPath.isEmpty() ? "/" : contextPath);
        try {
            // Two servers in one process, or two versions of a webapp, have the same host and path.
            for (int instance = 1; name == null; instance++) {
                name = tryName(new ObjectName(instance == 1 ? base : base + ",instance=" + instance));
            }
        } catch (JMException e) {
            ScriptRuntime.log().log(Level.WARNING, "The webapp's figures could not be registered with JMX", e);
        }
    }

    private @Nullable ObjectName tryName(ObjectName wanted) throws JMException {
        try {
            return ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(this, wanted)
                    .getObjectName();
        } catch (InstanceAlreadyExistsException taken) {
            return null;
        }
    }

    private void report(ScriptObject stats) {
        if (stats.get("io") instanceof ScriptObject io) {
            ScriptObject latency = ScriptValues.newObject();
            getLatency().forEach(latency::put);
            ScriptObject recentLatency = ScriptValues.newObject();
            pool.latency().recentSummary().forEach(recentLatency::put);
            PoolCounts counts = pool.counts();
            io.put("blocking_pool_started", pool.isStarted())
                    .put("blocking_queued", (long) counts.queued())
                    .put("blocking_running", (long) counts.running())
                    .put("blocking_waiting", (long) counts.waiting())
                    .put("blocking_completed", counts.completed())
                    .put("blocking_rejected", getRejected())
                    .put("blocking_timeouts", getTimeouts())
                    .put("blocking_shutdown", pool.isClosed())
                    .put("latency", latency)
                    .put("recent_latency", recentLatency);
        }
    }

    @Override
    public int getWorkers() {
        return platform.settings().number(EngineSettings.IO_BLOCKING_WORKERS);
    }

    @Override
    public int getQueueLimit() {
        return platform.settings().number(EngineSettings.IO_BLOCKING_QUEUE);
    }

    @Override
    public int getWaitingLimit() {
        return EngineSettings.waitingLimit(platform.settings());
    }

    @Override
    public int getTimeoutMillis() {
        return platform.settings().number(EngineSettings.IO_TIMEOUT_MS);
    }

    @Override
    public int getRunning() {
        return pool.counts().running();
    }

    @Override
    public int getWaiting() {
        return pool.counts().waiting();
    }

    @Override
    public int getQueued() {
        return pool.counts().queued();
    }

    @Override
    public long getCompleted() {
        return pool.counts().completed();
    }

    @Override
    public long getRejected() {
        return pool.rejected();
    }

    @Override
    public long getTimeouts() {
        return pool.timeouts();
    }

    @Override
    public long getBufferedBytes() {
        return buffers.usedBytes();
    }

    @Override
    public Map<String, Double> getLatency() {
        return pool.latency().summary();
    }

    @Override
    public Map<String, Long> getCache() {
        ScriptObject stats = ScriptValues.newObject();
        platform.reportStats(stats);
        ScriptObject cache = (ScriptObject) stats.getOrEmpty("cache");
        Map<String, Long> counters = new LinkedHashMap<>();
        for (int i = 0; i < cache.size(); i++) {
            counters.put(cache.keyAt(i), ScriptValues.toInt(cache.valueAt(i)));
        }
        return counters;
    }

    @Override
    public List<String> getRunningScripts() {
        List<String> scripts = new ArrayList<>();
        for (Job job : pool.started()) {
            List<? extends ScriptFrame> frames = job.frames();
            scripts.add(job.describe() + " for " + job.elapsedMillis() + " ms"
                    + (frames.isEmpty() ? "" : " at " + frames.get(0)));
        }
        return scripts;
    }

    @Override
    public void close() throws JMException {
        if (name != null) {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        }
    }
}
