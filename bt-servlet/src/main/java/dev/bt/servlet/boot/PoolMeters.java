package dev.bt.servlet.boot;

import dev.bt.servlet.internal.Webapp;
import dev.bt.servlet.internal.monitor.WebappMXBean;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.ToDoubleFunction;
import org.springframework.web.context.WebApplicationContext;

/** The pool's figures as Micrometer meters. */
final class PoolMeters implements MeterBinder {
    private final WebApplicationContext application;

    PoolMeters(WebApplicationContext application) {
        this.application = application;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        gauge("bt.pool.workers", "Scripts that may compute at once", WebappMXBean::getWorkers, registry);
        gauge("bt.pool.running", "Scripts that are computing", WebappMXBean::getRunning, registry);
        gauge("bt.pool.waiting", "Scripts that have started and hold no worker", WebappMXBean::getWaiting, registry);
        gauge("bt.pool.queued", "Requests that wait to start", WebappMXBean::getQueued, registry);
        gauge("bt.pool.queue.limit", "Requests that may wait to start", WebappMXBean::getQueueLimit, registry);
        counter("bt.pool.completed", "Requests that have run", WebappMXBean::getCompleted, registry);
        counter("bt.pool.rejected", "Requests that found the queue full", WebappMXBean::getRejected, registry);
        counter("bt.pool.timeouts", "Requests that reached their deadline", WebappMXBean::getTimeouts, registry);
    }

    private void gauge(String name, String meaning, ToDoubleFunction<WebappMXBean> figure, MeterRegistry registry) {
        Gauge.builder(name, application, reading(figure)).description(meaning).register(registry);
    }

    private void counter(String name, String meaning, ToDoubleFunction<WebappMXBean> figure, MeterRegistry registry) {
        FunctionCounter.builder(name, application, reading(figure))
                .description(meaning)
                .register(registry);
    }

    private static ToDoubleFunction<WebApplicationContext> reading(ToDoubleFunction<WebappMXBean> figure) {
        return source -> Webapp.in(source.getServletContext())
                .map(webapp -> figure.applyAsDouble(webapp.figures()))
                .orElse(0.0);
    }
}
