package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Container;
import dev.bt.it.harness.Figures;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.catalina.Context;
import org.apache.catalina.Engine;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.http2.Http2Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QueueTest {
    private static final Figures FIGURES = new Figures("/queue");
    private static final String WAITS = "while !fs('open').is_exists() { sleep(2) }\n'through'";

    private static Webapp webapp() {
        return Webapp.of("wait.bt", WAITS)
                .file("stats.bt", "BT.stats().io")
                .contextPath("/queue")
                .setting("BT_IO_TIMEOUT_MS", 600_000)
                .setting("BT_IO_BLOCKING_WORKERS", 1)
                .setting("BT_IO_BLOCKING_QUEUE", 2);
    }

    static Connector connector(Context context) {
        return ((Engine) context.getParent().getParent()).getService().findConnectors()[0];
    }

    private static List<CompletableFuture<Reply>> fill(Site site) {
        List<CompletableFuture<Reply>> waiting = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            waiting.add(site.client().request("GET", "/wait.bt").sendAsync());
        }
        FIGURES.await("Running", 1);
        FIGURES.await("Queued", 2);
        return waiting;
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFloodIsRefusedAtOnceAndCounted(Container container) {
        try (Site site = webapp().start(container)) {
            List<CompletableFuture<Reply>> waiting = fill(site);
            for (int i = 0; i < 20; i++) {
                Reply refused = site.get("/wait.bt");
                assertThat(refused.status()).isEqualTo(503);
                assertThat(refused.header("Retry-After")).isEqualTo("1");
                assertThat(refused.body()).isEqualTo("The I/O blocking task queue is full (limit: 2)");
            }
            site.write("open", "");
            waiting.forEach(reply -> assertThat(reply.join().body()).isEqualTo("through"));
            assertThat(site.get("/stats.bt").body())
                    .contains(
                            "\"blocking_pool_started\":true",
                            "\"blocking_queued\":0",
                            "\"blocking_running\":1",
                            "\"blocking_completed\":3",
                            "\"blocking_rejected\":20",
                            "\"blocking_timeouts\":0",
                            "\"blocking_workers\":1",
                            "\"blocking_queue_limit\":2",
                            "\"default_timeout_ms\":600000",
                            "\"p99_ms\":");
        }
    }

    @Test
    void waitingScriptsHoldNoContainerThread() {
        Webapp oneThread = webapp().file("plain.txt", "static").tomcat(context -> {
            connector(context).setProperty("maxThreads", "1");
            connector(context).setProperty("minSpareThreads", "1");
        });
        try (Site site = oneThread.start()) {
            List<CompletableFuture<Reply>> waiting = fill(site);
            assertThat(site.get("/plain.txt").body()).isEqualTo("static");
            site.write("open", "");
            waiting.forEach(reply -> assertThat(reply.join().body()).isEqualTo("through"));
        }
    }

    @Test
    void aClientThatLeavesOverHttp2CancelsItsScript() {
        Webapp http2 = webapp().tomcat(context -> connector(context).addUpgradeProtocol(new Http2Protocol()));
        try (Site site = http2.start()) {
            try (RawConnection connection = site.connect()) {
                byte[] noSettings = {0, 0, 0, 4, 0, 0, 0, 0, 0};
                byte[] getOnStreamOne = {0, 0, 21, 1, 5, 0, 0, 0, 1, (byte) 0x82, (byte) 0x86, 1, 1, 'h', 4, 14};
                connection.send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n").send(noSettings);
                connection.send(getOnStreamOne).send("/queue/wait.bt");
                FIGURES.await("Running", 1);
                byte[] resetStreamOne = {0, 0, 4, 3, 0, 0, 0, 0, 1, 0, 0, 0, 8};
                connection.send(resetStreamOne);
                FIGURES.await("Running", 0);
            }
            assertThat(site.get("/stats.bt").body()).contains("\"blocking_timeouts\":0");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void undeployStopsEverythingAndLeavesNothing(Container container) {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Site site =
                webapp().file("task.bt", "task(fn() { loop {} })\n'started'").start(container)) {
            assertThat(site.get("/task.bt").body()).isEqualTo("started");
            assertThat(fill(site)).hasSize(3);
        }
        assertThat(FIGURES.isRegistered()).isFalse();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("bt-") && !before.contains(thread))
                .isEmpty();
    }
}
