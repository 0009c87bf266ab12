package dev.bt.servlet.boot;

import dev.bt.servlet.internal.Webapp;
import java.util.Map;
import org.springframework.web.context.WebApplicationContext;

/** The pool's health in terms that Boot 3 and Boot 4 share, since each has its own classes for it. */
record PoolHealth(String status, Map<String, Object> details) {
    static PoolHealth of(WebApplicationContext application) {
        return Webapp.in(application.getServletContext())
                .map(Webapp::figures)
                .map(pool -> new PoolHealth(
                        pool.getQueued() < pool.getQueueLimit() ? "UP" : "OUT_OF_SERVICE",
                        Map.of(
                                "running",
                                pool.getRunning(),
                                "waiting",
                                pool.getWaiting(),
                                "queued",
                                pool.getQueued(),
                                "queueLimit",
                                pool.getQueueLimit())))
                .orElseGet(() -> new PoolHealth("DOWN", Map.of()));
    }
}
