package dev.bt.it.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.RedisServer;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.SocketClient;
import dev.bt.it.harness.Webapp;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class SharedTopicsTest {
    private static Site node(RedisServer redis, String contextPath) {
        return Webapp.of("listen.bt", "web.stream(subscribe('news'))")
                .file("publish.bt", "for n in int(web.get.from)..int(web.get.to) { publish('news', n) }")
                .file("cached.bt", "cache('price', 600000, () -> web.get.now)")
                .file("socket.bt", "web.socket(defworker('_socket.bt'))")
                .file("_socket.bt", "pub fn on_open(socket) { socket.subscribe('news'); socket.send('ready') }")
                .file("forget.bt", "cache.delete('price')")
                .file("_inbox.bt", "got = []\nsubscribe('values', fn(v) { got.push(v) })\npub fn all() { got }")
                .file("inbox.bt", "rpc(defworker('_inbox.bt'), 'all').map(v -> v.map(x -> type(x) + ' ' + x))")
                .file(
                        "values.bt",
                        "publish('values', [1, 2.0, '你', null, empty, bytes([255]), decimal('1.50'), date('2031-07-01 12:00:00', 'Asia/Tokyo'), {a: [true]}])")
                .contextPath(contextPath)
                .setting("BT_REDIS_URL", redis.url())
                .start();
    }

    private static RawConnection listen(Site site, String contextPath) {
        RawConnection listener = site.connect();
        assertThat(listener.request("GET", contextPath + "/listen.bt")
                        .readHead()
                        .status())
                .isEqualTo(200);
        return listener;
    }

    private static List<Integer> eventsUntil(RawConnection listener, int last) {
        return Pattern.compile("data: (\\d+)")
                .matcher(listener.readUntil("data: " + last + "\n\n"))
                .results()
                .map(event -> Integer.parseInt(event.group(1)))
                .toList();
    }

    @Test
    void messagesReachTheSameSiteOnAnotherNodeInOrder() {
        try (RedisServer redis = new RedisServer();
                Site first = node(redis, "/shop");
                Site second = node(redis, "/shop");
                Site stranger = node(redis, "/blog");
                RawConnection near = listen(first, "/shop");
                RawConnection far = listen(second, "/shop");
                RawConnection other = listen(stranger, "/blog")) {
            first.get("/publish.bt?from=1&to=500");

            List<Integer> all = IntStream.rangeClosed(1, 500).boxed().toList();
            assertThat(eventsUntil(far, 500)).isEqualTo(all);
            assertThat(eventsUntil(near, 500)).isEqualTo(all);
            stranger.get("/publish.bt?from=501&to=501");
            assertThat(eventsUntil(other, 501)).containsExactly(501);
        }
    }

    @Test
    void aSocketHearsAnotherNodeInOrderAndIsClosedAfterAGap() {
        try (RedisServer redis = new RedisServer();
                Site first = node(redis, "");
                Site second = node(redis, "");
                SocketClient far = new SocketClient(second.url("/socket.bt"))) {
            assertThat(far.next()).isEqualTo("ready");
            first.get("/publish.bt?from=1&to=500");
            for (int n = 1; n <= 500; n++) {
                assertThat(far.next()).isEqualTo("" + n);
            }

            redis.stop();
            redis.start();
            assertThat(far.next()).isEqualTo("closed 1011 A message from another node may have been missed");
        }
    }

    @Test
    void valuesKeepTheirTypesAndTheCacheForgetsEverywhere() {
        try (RedisServer redis = new RedisServer();
                Site first = node(redis, "");
                Site second = node(redis, "")) {
            assertThat(first.get("/inbox.bt").body() + second.get("/inbox.bt").body())
                    .isEqualTo("[][]");
            first.get("/values.bt");
            for (Site site : List.of(first, second)) {
                Await.until(
                        "the values arrive", () -> !site.get("/inbox.bt").body().equals("[]"));
            }
            assertThat(second.get("/inbox.bt").body())
                    .contains("Decimal 1.50", "Date 2031-07-01 12:00:00", "Float 2", "Bytes ff")
                    .isEqualTo(first.get("/inbox.bt").body());

            assertThat(second.get("/cached.bt?now=old").body()
                            + second.get("/cached.bt?now=new").body())
                    .isEqualTo("oldold");
            first.get("/forget.bt");
            Await.until(
                    "the other node forgets",
                    () -> second.get("/cached.bt?now=new").body().equals("new"));
        }
    }

    @Test
    void aRestartOfRedisHurtsNoPageAndDeliveryResumes() {
        try (CapturedLog log = new CapturedLog();
                RedisServer redis = new RedisServer();
                Site first = node(redis, "");
                Site second = node(redis, "");
                RawConnection near = listen(first, "");
                RawConnection far = listen(second, "")) {
            second.get("/cached.bt?now=old");
            redis.stop();
            Await.until("both nodes notice", () -> log.text().split("cannot be reached", -1).length == 3);
            assertThat(first.get("/publish.bt?from=1&to=3").status()).isEqualTo(200);
            assertThat(eventsUntil(near, 3)).containsExactly(1, 2, 3);

            redis.start();
            assertThat(far.readUntil("0\r\n\r\n")).doesNotContain("data:");
            Await.until(
                    "the cache is emptied",
                    () -> second.get("/cached.bt?now=new").body().equals("new"));
            // The warning of the lost messages may close a new subscriber too, which then comes back as a browser
            // would.
            Await.until("delivery resumes", () -> hearsOnce(first, second));
            assertThat(log.text().split("cannot be reached", -1)).hasSize(3);
            assertThat(log.text()).doesNotContain("r3dis-word");
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("bt-redis"));
    }

    private static boolean hearsOnce(Site publisher, Site subscriber) {
        try (RawConnection listener = listen(subscriber, "")) {
            publisher.get("/publish.bt?from=7&to=7");
            String text = "";
            while (!text.contains("data: 7") && !text.endsWith("\n0\r\n") && !text.equals("0\r\n")) {
                text += listener.readUntil("\r\n");
            }
            return text.contains("data: 7");
        }
    }

    @Test
    void aMessageThatCannotBeReadClosesItsSubscribers() {
        byte[] unknownValue = ByteBuffer.allocate(18)
                .putLong(7)
                .put((byte) 1)
                .putInt(4)
                .put("news?".getBytes(UTF_8))
                .array();
        try (RedisServer redis = new RedisServer();
                Jedis laterRelease = redis.connect();
                Site site = node(redis, "")) {
            for (byte[] message : List.of(unknownValue, new byte[3])) {
                try (SocketClient subscriber = new SocketClient(site.url("/socket.bt"))) {
                    assertThat(subscriber.next()).isEqualTo("ready");
                    laterRelease.publish(laterRelease.pubsubChannels().get(0).getBytes(UTF_8), message);
                    assertThat(subscriber.next())
                            .isEqualTo("closed 1011 A message from another node may have been missed");
                }
            }
        }
    }
}
