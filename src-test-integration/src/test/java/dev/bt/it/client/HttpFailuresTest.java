package dev.bt.it.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class HttpFailuresTest {
    private static final String MESSAGE = "try { reqwest(address)%s.send() } catch e { print e.message }";

    private static void drip(String request, OutputStream output) throws IOException, InterruptedException {
        output.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
        while (true) {
            output.write(new byte[100]);
            Thread.sleep(10);
        }
    }

    @Test
    void theDeadlineCutsADrippingResponseAndFreesTheWorker() throws IOException {
        try (Peer peer = new Peer(HttpFailuresTest::drip);
                Site site = Webapp.of("one.bt", "try { reqwest(web.get.to).send() } catch e { print 'caught' }")
                        .file("all.bt", "reqwest.all([reqwest(web.get.to), reqwest(web.get.to)])")
                        .file("next.bt", "print BT.stats().io.async_active")
                        .setting("BT_IO_TIMEOUT_MS", 1000)
                        .setting("BT_IO_BLOCKING_WORKERS", 1)
                        .start()) {
            for (String page : new String[] {"/one.bt", "/all.bt"}) {
                peer.requests.clear();
                // On a busy machine, loading the client can take the whole of a first request.
                Await.until("a request is cut while it reads", () -> {
                    Reply reply = site.get(page + "?to=" + peer.url());
                    assertThat(reply.status()).isEqualTo(500);
                    assertThat(reply.body()).contains("exceeds 1000 milliseconds");
                    return !peer.requests.isEmpty();
                });
                Await.until("the peer loses its connections", peer::isIdle);
                Await.until(
                        "the worker is free", () -> site.get("/next.bt").body().equals("0"));
            }
        }
    }

    @Test
    void itsOwnTimeoutIsCatchableAtEveryStage() throws IOException {
        try (Peer dripping = new Peer(HttpFailuresTest::drip);
                ServerSocket silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            String place = "://127.0.0.1:" + silent.getLocalPort();
            for (String url : new String[] {dripping.url(), "http" + place, "https" + place}) {
                try (Runner runner = new Runner("", url, Map.of())) {
                    assertThat(runner.output(MESSAGE.formatted(".timeout(400)")))
                            .isEqualTo("the call timed out after 400 milliseconds");
                }
            }
        }
    }

    @Test
    void anEndlessBodyStopsAtTheLimit() throws IOException {
        try (Peer peer = new Peer(HttpFailuresTest::drip);
                Runner runner = new Runner("", peer.url(), Map.of("BT_HTTP_BODY_LIMIT", "1000"))) {
            assertThat(runner.failure(MESSAGE.formatted(""))).contains("BT_HTTP_BODY_LIMIT");
            Await.until("the peer loses its connection", peer::isIdle);
        }
    }

    @Test
    void aConnectionIsReusedUntilItsPeerGoesAway() throws IOException {
        try (Peer peer = new Peer((request, output) -> Peer.reply(output, 200, "ok"));
                Runner runner = new Runner("", peer.url(), Map.of())) {
            String post = "print reqwest(address).method('post').body('x').send().body";
            assertThat(runner.output(post) + runner.output(post)).isEqualTo("okok");
            assertThat(peer.connectionCount()).isEqualTo(1);
            peer.dropConnections();
            assertThat(runner.output(post)).isEqualTo("ok");
            assertThat(peer.requests).hasSize(3);
        }
    }

    @Test
    void aCallWaitsForAConnectionUntilItsTimeout() throws IOException {
        int connections = 256;
        CountDownLatch mayAnswer = new CountDownLatch(1);
        Peer.Handler handler = (request, output) -> {
            mayAnswer.await();
            Peer.reply(output, 200, "ok");
        };
        try (Peer peer = new Peer(new ServerSocket(0, connections, InetAddress.getLoopbackAddress()), handler);
                Runner runner = new Runner("", peer.url(), Map.of("BT_IO_WAITING_LIMIT", "0"))) {
            CompletableFuture<String> crowd =
                    CompletableFuture.supplyAsync(() -> runner.output("""
                    calls = []
                    for i in 0..300 { calls.push(deftask(url -> reqwest(url).send().body, address)) }
                    print await_all(calls).unique()"""), work -> new Thread(work).start());
            try {
                Await.until("every connection is in use", () -> peer.requests.size() == connections);
                assertThat(runner.output(MESSAGE.formatted(".timeout(50)")))
                        .isEqualTo("the call timed out after 50 milliseconds");
            } finally {
                mayAnswer.countDown();
            }
            assertThat(crowd.join()).isEqualTo("[\"ok\"]");
            assertThat(peer.connectionCount()).isEqualTo(connections);
        }
    }

    @Test
    void whatAPeerSendsUnaskedIsNoResponse() throws IOException {
        String whole = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
        byte[] unasked = "HTTP/1.1 408 Timeout\r\nContent-Length: 4\r\n\r\nlate".getBytes(ISO_8859_1);
        AtomicReference<OutputStream> latest = new AtomicReference<>();
        Peer.Handler handler = (request, output) -> {
            latest.set(output);
            output.write((request.contains("/twice") ? whole + whole.replace("ok", "no") : whole).getBytes(ISO_8859_1));
        };
        try (Peer peer = new Peer(handler);
                Runner runner = new Runner(
                        "fn get(path) { print reqwest(address + path).send().body }\n", peer.url(), Map.of())) {
            assertThat(runner.output("get('/'); get('/twice'); get('/'); get('/')"))
                    .isEqualTo("okokokok");
            latest.get().write(unasked);
            assertThat(runner.output("get('/')")).isEqualTo("ok");
            assertThat(peer.connectionCount()).isEqualTo(3);
            assertThat(peer.requests).hasSize(5);
        }
    }

    @Test
    void aPostIsNeverSentTwice() throws IOException {
        Peer.Handler handler = (request, output) -> {
            if (request.endsWith("drop")) {
                output.close();
            }
            Peer.reply(output, 503, "", "Retry-After: 0");
        };
        try (Peer peer = new Peer(handler);
                Runner runner = new Runner("", peer.url(), Map.of())) {
            assertThat(runner.output("print reqwest(address).method('post').send().status"))
                    .isEqualTo("503");
            assertThat(runner.output(MESSAGE.formatted(".method('post').body('drop')")))
                    .contains("failed");
            assertThat(peer.requests).hasSize(2);
        }
    }

    @Test
    void aTruncatedBodyIsAFailure() throws IOException {
        Peer.Handler handler = (request, output) -> {
            output.write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf".getBytes(ISO_8859_1));
            output.close();
        };
        try (Peer peer = new Peer(handler);
                Runner runner = new Runner("", peer.url(), Map.of())) {
            assertThat(runner.output(MESSAGE.formatted(""))).contains("failed");
        }
    }

    @Test
    void neitherAFailureNorTheSlowLogShowsASecret() throws IOException {
        String closed = "http://ann:hush@127.0.0.1:" + Ports.free() + "/path?key=hush";
        try (CapturedLog log = new CapturedLog();
                Peer silent = new Peer((request, output) -> {});
                Runner runner = new Runner("", closed, Map.of("BT_HTTP_SLOW_MS", "1"))) {
            assertThat(runner.output(MESSAGE.formatted("")))
                    .contains("/path", "refused")
                    .doesNotContain("hush");
            assertThat(runner.output(MESSAGE.formatted(".proxy(address)")))
                    .contains("refused")
                    .doesNotContain("hush");
            // A refusal may take less than a millisecond, but this cannot.
            assertThat(runner.output(MESSAGE.formatted(".proxy('" + silent.url() + "').timeout(20)")))
                    .contains("timed out");
            assertThat(log.text()).contains("Slow call: GET http://127.0.0.1").doesNotContain("hush");
        }
    }

    @Test
    void allSendsAtOnceAndKeepsTheOrder() throws IOException {
        CountDownLatch together = new CountDownLatch(3);
        Peer.Handler handler = (request, output) -> {
            together.countDown();
            together.await();
            if (request.contains("/drop")) {
                output.close();
            }
            Peer.reply(output, 200, request.substring(5, 6));
        };
        try (Peer peer = new Peer(handler);
                Runner runner = new Runner("", peer.url(), Map.of())) {
            assertThat(runner.output("""
                    fn fetch(names) { reqwest.all(names.map(name -> reqwest(address + '/' + name))).map(reply -> reply.body) }
                    print [fetch(['a', 'b', 'c']), fetch([])]
                    try { fetch(['a', 'drop']) } catch e { print e.kind }""")).isEqualTo("[[\"a\",\"b\",\"c\"],[]]reqwest");
        }
    }
}
