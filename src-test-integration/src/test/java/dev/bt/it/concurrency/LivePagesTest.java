package dev.bt.it.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LivePagesTest {
    private static Site start(int transferTimeoutMillis) {
        return Webapp.of("events.bt", "web.stream(subscribe('news'))")
                .file("publish.bt", "publish('news', {n: int(web.get.n)})")
                .file("say.bt", "publish('news', 'two\\nlines é')")
                .file("plain.bt", "'plain'")
                .file("subscribers.bt", "BT.stats().task.pubsub.subscribers")
                .file("producers.bt", "BT.stats().task.stream.active")
                .file(
                        "endless.bt",
                        "size = int(web.get.size)\nweb.stream(stream(fn() { loop { yield('x'.repeat(size)) } }))")
                .file("quiet.bt", "web.stream(stream(fn() { yield('x'); sleep(600000) }))")
                .file(
                        "short.bt",
                        "other = subscribe('news')\nweb.stream(stream(fn() { for n in 1..3 { yield([n]) } }))")
                .file("index.html", """
                        <!doctype html><meta charset="utf-8"><ol></ol>
                        <script>
                        new EventSource('events.bt').onmessage = event => {
                          document.querySelector('ol').appendChild(document.createElement('li')).textContent = event.data
                        }
                        </script>""")
                .setting("BT_IO_BLOCKING_WORKERS", 1)
                .setting("BT_WEB_TRANSFER_TIMEOUT_MS", transferTimeoutMillis)
                .start();
    }

    private static void awaitBody(Site site, String path, int expected) {
        Await.until(path + " gives " + expected, () -> site.get(path).body().equals(Integer.toString(expected)));
    }

    /** HTTP/1.0, so that no chunk header falls inside an event. */
    private static RawConnection listen(Site site, String path) {
        RawConnection connection = site.connect().send("GET " + path + " HTTP/1.0\r\n\r\n");
        assertThat(connection.readHead().header("Content-Type")).startsWith("text/event-stream");
        return connection;
    }

    private static String nextEvent(RawConnection connection) {
        connection.readUntil("data: ");
        return connection.readUntil("\n\n").strip();
    }

    @Test
    void twoThousandClientsGetEveryMessageInOrderAndHoldNoThread() {
        int clients = 2000;
        int messages = 20;
        List<RawConnection> listeners = new ArrayList<>();
        try (Site site = start(60_000)) {
            int threadsBefore = ManagementFactory.getThreadMXBean().getThreadCount();
            for (int i = 0; i < clients; i++) {
                listeners.add(listen(site, "/events.bt"));
            }
            for (int n = 1; n <= messages; n++) {
                assertThat(site.get("/publish.bt?n=" + n).body()).isEqualTo(Integer.toString(clients));
                // There is one script thread, so this answer shows that no open stream holds it.
                assertThat(site.get("/plain.bt").body()).isEqualTo("plain");
            }
            for (RawConnection listener : listeners) {
                for (int n = 1; n <= messages; n++) {
                    assertThat(nextEvent(listener)).isEqualTo("{\"n\":" + n + "}");
                }
            }
            // The container may fill its own pool of 200 meanwhile.
            assertThat(ManagementFactory.getThreadMXBean().getThreadCount()).isLessThan(threadsBefore + 250);
            listeners.forEach(RawConnection::close);
            awaitBody(site, "/subscribers.bt", 0);
        } finally {
            listeners.forEach(RawConnection::close);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/endless.bt?size=1", "/quiet.bt"})
    void aClientThatLeavesStopsItsProducer(String path) {
        try (Site site = start(1000)) {
            try (RawConnection listener = listen(site, path)) {
                assertThat(nextEvent(listener)).isEqualTo("x");
            }
            awaitBody(site, "/producers.bt", 0);
        }
    }

    @Test
    void aClientThatStallsIsDroppedAndItsProducerStops() {
        try (Site site = start(1000);
                RawConnection stalled = listen(site, "/endless.bt?size=50000")) {
            assertThat(nextEvent(stalled)).hasSize(50_000);
            awaitBody(site, "/producers.bt", 0);
        }
    }

    @Test
    void theResponseEndsWithItsStreamAndOtherStreamsWithTheRequest() {
        try (Site site = start(60_000)) {
            assertThat(site.get("/short.bt").body().replace(":\n\n", ""))
                    .isEqualTo("data: [1]\n\ndata: [2]\n\ndata: [3]\n\n");
            awaitBody(site, "/subscribers.bt", 0);
        }
    }

    @Test
    void aBrowserReceivesTheEvents() {
        try (Site site = start(60_000);
                Page page = Chromium.newPage()) {
            page.navigate(site.url("/index.html"));
            awaitBody(site, "/subscribers.bt", 1);
            site.get("/publish.bt?n=1");
            site.get("/say.bt");
            page.locator("li").nth(1).waitFor();
            assertThat(page.locator("li").allTextContents()).containsExactly("{\"n\":1}", "two\nlines é");
        }
    }
}
