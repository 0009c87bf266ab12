package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventStreamTest {
    private static final Sites SITES =
            new Sites(Webapp.of("listen.bt", "header('X-A', 1)\nweb.stream(subscribe(web.get.topic))")
                    .file("publish.bt", "publish(web.get.topic, web.get.text)")
                    .file(
                            "finite.bt",
                            "web.stream(stream(fn() { yield('a\\r\\nb'); yield({n: 1}); yield(''); for n in 1..2000 { yield(n) } }))")
                    .file("fail.bt", "web.stream(subscribe('failed'))\nthrow 1")
                    .contextPath("/events")
                    .setting("BT_IO_BLOCKING_WORKERS", 1)
                    .setting("BT_WEB_TRANSFER_TIMEOUT_MS", 1000));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void eachValueIsOneEventAndTheResponseEndsWithTheStream(Container container) {
        Reply reply = SITES.on(container).get("/finite.bt");
        assertThat(reply.header("Content-Type")).startsWith("text/event-stream");
        StringBuilder expected = new StringBuilder("data: a\ndata: b\n\ndata: {\"n\":1}\n\ndata: \n\n");
        for (int n = 1; n <= 2000; n++) {
            expected.append("data: ").append(n).append("\n\n");
        }
        assertThat(reply.body().replace(":\n\n", "")).isEqualTo(expected.toString());
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void openStreamsHoldNoWorkerAndEndWithTheirClients(Container container) {
        Site site = SITES.on(container);
        List<RawConnection> listeners = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            listeners.add(site.connect());
            assertThat(listeners
                            .get(i)
                            .request("GET", "/events/listen.bt?topic=news")
                            .readHead()
                            .header("X-A"))
                    .isEqualTo("1");
        }
        listeners.get(0).readUntil(":\n\n");
        assertThat(site.get("/publish.bt?topic=news&text=%E4%BD%A0").body()).isEqualTo("20");
        for (RawConnection listener : listeners) {
            assertThat(listener.readUntil("data: 你\n\n")).isNotEmpty();
            listener.close();
        }
        Await.until(
                "the subscriptions to end",
                () -> site.get("/publish.bt?topic=news&text=x").body().equals("0"));
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void streamsPastTheLimitAreRefusedUntilOneEnds(Container container) {
        try (Site site = Webapp.of("listen.bt", "web.stream(subscribe('news'))")
                .file("publish.bt", "publish('news', 1)")
                .setting("BT_WEB_CONNECTION_LIMIT", 1)
                .start(container)) {
            try (RawConnection first = site.connect()) {
                assertThat(first.request("GET", "/listen.bt").readHead().status())
                        .isEqualTo(200);
                Reply refused = site.get("/listen.bt");
                assertThat(refused.status()).isEqualTo(503);
                assertThat(refused.body()).contains("BT_WEB_CONNECTION_LIMIT");
                assertThat(site.get("/publish.bt").body()).isEqualTo("1");
            }
            Await.until("the stream ends", () -> site.get("/publish.bt").body().equals("0"));
            try (RawConnection next = site.connect()) {
                assertThat(next.request("GET", "/listen.bt").readHead().status())
                        .isEqualTo(200);
            }
        }
    }

    @Test
    void aFailedScriptOrAHeadRequestClosesTheStream() {
        Site site = SITES.any();
        assertThat(site.get("/fail.bt").status()).isEqualTo(500);
        assertThat(site.get("/publish.bt?topic=failed&text=x").body()).isEqualTo("0");
        assertThat(site.client().request("HEAD", "/listen.bt?topic=head").send().status())
                .isEqualTo(200);
        Await.until(
                "the subscription to end",
                () -> site.get("/publish.bt?topic=head&text=x").body().equals("0"));
    }
}
