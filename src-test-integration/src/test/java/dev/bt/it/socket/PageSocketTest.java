package dev.bt.it.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.SocketClient;
import dev.bt.it.harness.Webapp;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code web.socket} on each container that has Jakarta WebSocket. */
class PageSocketTest {
    private static final String HANDLERS = """
        pub fn on_open(socket) {
            if socket.data.fail { throw 'no entry' }
            socket.subscribe(socket.data.room)
            socket.send('ready')
        }
        pub fn on_message(socket, message) {
            if message == 'fail' { throw 'bad message' }
            if message == 'data' {
                socket.data.count += 1
                return socket.send(socket.data)
            }
            if message == 'bye' {
                for i in 0..200 { socket.send('' + i) }
                return socket.close(4001, 'see you')
            }
            if message == 'bad code' { socket.close(1005) }
            if message == 'leave' { return socket.send(socket.unsubscribe(socket.data.room)) }
            if message == 'hold' { subscribe('release').next() }
            socket.send(message)
        }
        pub fn on_close(socket) { publish('left ' + socket.data.room, 'left') }
        """;

    private static final Webapp WEBAPP = Webapp.of("_echo.bt", HANDLERS)
            .contextPath("/shop")
            .file("echo.bt", """
                web.socket(defworker('_echo.bt', 4), {room: web.get.room ?? 'none', fail: web.get.fail, count: 0})
                """)
            .file(
                    "open.bt",
                    "web.socket(defworker('_echo.bt'), {room: 'none'}, {origins: ['https://Friend.test:443/']})")
            .file("publish.bt", "print publish(web.get.room, {n: int(web.get.n)})")
            .file("large.bt", "print publish(web.get.room, 'x'.repeat(500000))")
            .file("late.bt", "web.socket(defworker('_echo.bt'))\nweb.abort(401)")
            .file("typo.bt", "web.socket(defworker('_echo.bt'), {}, {origin: []})")
            .file("session.bt", "web.session.user = 'ann'\nweb.socket(defworker('_none.bt'))")
            .file("user.bt", "print web.session.user")
            .file("_none.bt", "")
            .file("edited.bt", "web.socket(defworker('_edited.bt'))");

    private static final Map<Container, Site> SITES = new EnumMap<>(Container.class);

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @EnumSource(names = {"TOMCAT_11", "TOMCAT_10", "JETTY_12"})
    @interface OnEachContainer {}

    private static Site site(Container container) {
        return SITES.computeIfAbsent(container, WEBAPP::start);
    }

    @AfterAll
    static void stop() {
        SITES.values().forEach(Site::close);
    }

    private static SocketClient join(Site site, String room) {
        SocketClient client = new SocketClient(site.url("/echo.bt?room=" + room));
        assertThat(client.next()).isEqualTo("ready");
        return client;
    }

    private static int status(Site site, String path, String... headers) {
        try (RawConnection connection = site.connect()) {
            return SocketClient.handshake(connection, "/shop" + path, headers).status();
        }
    }

    private static Webapp small() {
        return Webapp.of("_echo.bt", HANDLERS)
                .file("echo.bt", "web.socket(defworker('_echo.bt'), {room: web.get.room})");
    }

    @OnEachContainer
    void messagesKeepTheirOrderOnSeveralRuntimes(Container container) {
        try (SocketClient client = join(site(container), "order")) {
            for (int i = 0; i < 2000; i++) {
                client.send("m" + i);
            }
            for (int i = 0; i < 2000; i++) {
                assertThat(client.next()).isEqualTo("m" + i);
            }
        }
    }

    @OnEachContainer
    void textAndBytesOfAnySizeComeBackWhole(Container container) {
        Random random = new Random(19);
        try (SocketClient client = join(site(container), "sizes")) {
            for (int size : new int[] {0, 1, 125, 126, 8192, 65_536, 100_000}) {
                String text = "aé€😀".repeat(size);
                assertThat(client.send(text).next()).isEqualTo(text);
                byte[] bytes = new byte[size];
                random.nextBytes(bytes);
                client.socket().sendBinary(ByteBuffer.wrap(bytes), true).join();
                assertThat(client.next()).isEqualTo("bytes " + HexFormat.of().formatHex(bytes));
            }
        }
    }

    @OnEachContainer
    void dataKeepsItsChangesFromEventToEvent(Container container) {
        try (SocketClient client = join(site(container), "data")) {
            for (int i = 1; i <= 20; i++) {
                assertThat(client.send("data").next()).contains("\"room\":\"data\"", "\"count\":" + i + "}");
            }
        }
    }

    @OnEachContainer
    void aTopicReachesItsSocketsUntilTheyLeave(Container container) {
        Site site = site(container);
        try (SocketClient first = join(site, "news");
                SocketClient second = join(site, "news");
                SocketClient watcher = join(site, "left+news")) {
            assertThat(site.get("/publish.bt?room=news&n=1").body()).isEqualTo("2");
            assertThat(List.of(first.next(), second.next())).containsOnly("{\"n\":1}");
            assertThat(first.send("leave").next()).isEqualTo("true");
            assertThat(site.get("/publish.bt?room=news&n=2").body()).isEqualTo("1");
            second.socket().abort();
            assertThat(watcher.next()).isEqualTo("left");
            assertThat(site.get("/publish.bt?room=news&n=3").body()).isEqualTo("0");
        }
    }

    @OnEachContainer
    void closeSendsWhatIsQueuedFirst(Container container) {
        try (SocketClient client = join(site(container), "bye").send("bye")) {
            int count = 0;
            String next = client.next();
            for (; next.equals(String.valueOf(count)); next = client.next()) {
                count++;
            }
            assertThat(count).isGreaterThanOrEqualTo(200);
            assertThat(next).isEqualTo("closed 4001 see you");
        }
    }

    @OnEachContainer
    void onlyAHandshakeFromAnAllowedOriginIsAccepted(Container container) {
        Site site = site(container);
        assertThat(site.get("/echo.bt").status()).isEqualTo(426);
        assertThat(site.get("/echo.bt").header("Upgrade")).isEqualTo("websocket");
        for (String own : List.of("http://localhost", "https://localhost")) {
            assertThat(status(site, "/echo.bt", "Origin: " + own)).as(own).isEqualTo(101);
        }
        for (String other : List.of("https://friend.test", "http://localhost:81", "http://localhost.test", "null")) {
            assertThat(status(site, "/echo.bt", "Origin: " + other)).as(other).isEqualTo(403);
        }
        assertThat(status(site, "/open.bt", "Origin: https://friend.test")).isEqualTo(101);
        assertThat(status(site, "/open.bt", "Origin: http://friend.test")).isEqualTo(403);
        assertThat(status(site, "/late.bt")).isEqualTo(401);
        assertThat(status(site, "/user.bt")).isEqualTo(200);
        try (CapturedLog log = new CapturedLog()) {
            assertThat(status(site, "/typo.bt")).isEqualTo(500);
            log.await("has no option 'origin'");
        }
        assertThat(status(site, "/echo.bt", "Content-Length: 10")).isEqualTo(400);
        try (RawConnection keyless = site.connect()) {
            keyless.request(
                    "GET", "/shop/echo.bt", "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13");
            assertThat(keyless.readHead().status()).isEqualTo(400);
        }
    }

    @OnEachContainer
    void theHandshakeSavesTheSession(Container container) {
        Site site = site(container);
        try (RawConnection socket = site.connect();
                RawConnection page = site.connect()) {
            Reply reply = SocketClient.handshake(socket, "/shop/session.bt");
            assertThat(reply.status()).isEqualTo(101);
            String cookie = reply.header("Set-Cookie").split(";", 2)[0];
            assertThat(page.request("GET", "/shop/user.bt", "Cookie: " + cookie)
                            .readReply()
                            .body())
                    .isEqualTo("ann");
        }
    }

    @OnEachContainer
    void aFailingHandlerIsLoggedAndOnlyAFailedOpeningCloses(Container container) {
        Site site = site(container);
        try (CapturedLog log = new CapturedLog();
                SocketClient client = join(site, "failing");
                SocketClient refused = new SocketClient(site.url("/echo.bt?fail=1"))) {
            assertThat(refused.next()).startsWith("closed 1011");
            assertThat(client.send("fail").send("bad code").send("next").next()).isEqualTo("next");
            assertThat(log.text()).contains("no entry", "bad message", "_echo.bt:7", "found 1005");
        }
    }

    @OnEachContainer
    void anEditReachesOpenSocketsWithTheNextConnection(Container container) {
        Site site = site(container);
        site.write("_edited.bt", "pub fn on_message(socket, text) { socket.send('old') }");
        try (SocketClient early = new SocketClient(site.url("/edited.bt"))) {
            assertThat(early.send("?").next()).isEqualTo("old");
            site.write("_edited.bt", "pub fn on_message(socket, text) { socket.send('edited') }");
            Await.until("a new socket runs the edit", () -> {
                try (SocketClient late = new SocketClient(site.url("/edited.bt"))) {
                    return late.send("?").next().equals("edited");
                }
            });
            assertThat(early.send("?").next()).isEqualTo("edited");
        }
    }

    @OnEachContainer
    void anOversizedMessageClosesOnlyItsSocket(Container container) {
        try (SocketClient other = join(site(container), "large");
                SocketClient client = join(site(container), "large")) {
            String most = "é".repeat(1 << 19);
            assertThat(client.send(most).next()).isEqualTo(most);
            assertThat(client.send(most + "x").next()).startsWith("closed 1009");
            assertThat(other.send("still here").next()).isEqualTo("still here");
        }
    }

    @OnEachContainer
    void aClientThatOutrunsItsHandlerIsClosed(Container container) {
        Site site = site(container);
        try (SocketClient other = join(site, "flood");
                SocketClient client = join(site, "flood").send("hold")) {
            String message = "x".repeat(1 << 20);
            for (int i = 0; i < 16; i++) {
                client.send(message);
            }
            assertThat(client.send("one more").next()).isEqualTo("closed 1008 The client sends too fast");
            assertThat(other.send("still here").next()).isEqualTo("still here");
            Await.until(
                    "the handler is released",
                    () -> site.get("/publish.bt?room=release&n=0").body().equals("1"));
        }
    }

    @OnEachContainer
    void aSlowReaderIsClosedAndTheOthersMissNothing(Container container) {
        Site site = site(container);
        try (SocketClient quick = join(site, "slow");
                RawConnection stalled = site.connect()) {
            SocketClient.handshake(stalled, "/shop/echo.bt?room=slow");
            stalled.readUntil("ready");
            int sent = 0;
            String reached;
            do {
                reached = site.get("/large.bt?room=slow").body();
                assertThat(quick.next()).hasSize(500_000);
                assertThat(++sent).isLessThan(100);
            } while (reached.equals("2"));
            assertThat(reached).isEqualTo("1");
        }
    }

    @OnEachContainer
    void pingsKeepASilentSocketOpenAndFindADeadOne(Container container) {
        try (Site site = small().setting("BT_WEB_TRANSFER_TIMEOUT_MS", 2000).start(container);
                SocketClient silent = join(site, "left+dead");
                RawConnection dead = site.connect()) {
            SocketClient.handshake(dead, "/echo.bt?room=dead");
            assertThat(silent.next()).isEqualTo("left");
            assertThat(silent.pings()).isPositive();
            assertThat(silent.send("alive").next()).isEqualTo("alive");
        }
    }

    @OnEachContainer
    void socketsCountAgainstTheLimitAndCloseAtUndeploy(Container container) {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        SocketClient client;
        try (Site site = small().setting("BT_WEB_CONNECTION_LIMIT", 1).start(container);
                RawConnection second = site.connect()) {
            client = join(site, "last");
            assertThat(SocketClient.handshake(second, "/echo.bt?room=last").status())
                    .isEqualTo(503);
        }
        try (client) {
            assertThat(client.next()).startsWith("closed 1001");
        }
        Await.until(
                "the site's threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("bt-") && !before.contains(thread)));
    }

    @Test
    void aContainerWithoutWebSocketsDeploysAndSaysWhatIsMissing() {
        try (CapturedLog log = new CapturedLog()) {
            Site site = site(Container.UNDERTOW_2);
            assertThat(site.get("/user.bt").status()).isEqualTo(200);
            assertThat(status(site, "/echo.bt")).isEqualTo(500);
            log.await("needs Jakarta WebSocket");
        }
    }
}
