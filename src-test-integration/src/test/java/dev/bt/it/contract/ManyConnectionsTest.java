package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Served;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bt serve} on default settings in a 256 MiB heap, with more clients than fit. */
class ManyConnectionsTest {
    @TempDir
    static Path site;

    private static Served server;

    private final List<RawConnection> clients = new ArrayList<>();

    @BeforeAll
    static void start() {
        Folders.write(site.resolve("listen.bt"), "web.stream(subscribe('news'))");
        Folders.write(site.resolve("publish.bt"), "publish('news', 'extra')");
        Folders.write(site.resolve("size.bt"), "web.body.len()");
        Folders.write(
                site.resolve("finite.bt"),
                "web.session.n = 1\nweb.stream(stream(fn() { for n in 1..3000 { yield('x'.repeat(n)) } }))");
        Folders.write(site.resolve("large.bin"), new byte[8 << 20]);
        Folders.write(site.resolve("download.bt"), "send_file('large.bin')");
        // No client of these tests may time out, however slow the machine.
        server = Served.start(site, "-Xmx256m", "-XX:+UseG1GC", "-DBT_WEB_TRANSFER_TIMEOUT_MS=600000");
    }

    @AfterEach
    void recover() {
        clients.forEach(RawConnection::close);
        Await.until(
                "every client has gone", () -> server.get("/publish.bt").body().equals("0"));
        assertThat(server.process().output()).doesNotContain("OutOfMemory", "SEVERE");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private RawConnection connect() {
        RawConnection client = server.connect();
        clients.add(client);
        return client;
    }

    @Test
    void fiveThousandStreamsAreServedAndMoreAreRefused() {
        List<RawConnection> listeners = new ArrayList<>();
        for (int i = 0; i < 6000; i++) {
            RawConnection client = connect().request("GET", "/listen.bt");
            Reply head = client.readHead();
            if (head.status() == 200) {
                listeners.add(client);
            } else {
                assertThat(head.status()).isEqualTo(503);
                client.readUntil("BT_WEB_CONNECTION_LIMIT");
            }
        }
        assertThat(listeners.size()).isBetween(5000, 5999);
        stallUploads(1000);
        assertThat(server.get("/publish.bt").body()).isEqualTo(String.valueOf(listeners.size()));
        listeners.forEach(listener -> listener.readUntil("data: extra\n\n"));

        listeners.get(0).close();
        Await.until(
                "its place is free",
                () -> connect().request("GET", "/listen.bt").readHead().status() == 200);
    }

    private void stallUploads(int count) {
        for (int i = 0; i < count; i++) {
            // The server says "continue" when it has taken the request.
            RawConnection client =
                    connect().request("POST", "/size.bt", "Content-Length: 9000", "Expect: 100-continue");
            assertThat(client.readHead().status()).isEqualTo(100);
            client.send("x");
        }
    }

    @Test
    void stalledUploadsMakeRoomForOthers() {
        stallUploads(2500);
        assertThat(clients.get(0).readReply().status()).isEqualTo(503);
        assertThat(new Client(server.url())
                        .post("/size.bt", "text/plain", "x".repeat(500_000))
                        .body())
                .isEqualTo("500000");
        assertThat(clients.get(2499).send("x".repeat(8999)).readReply().body()).isEqualTo("9000");
    }

    @Test
    void downloadsPastTheirShareAreRefused() {
        int status = 200;
        while (status == 200 && clients.size() < 1000) {
            status = connect().request("GET", "/download.bt").readHead().status();
        }
        clients.get(clients.size() - 1).readUntil("memory for buffered requests and responses");
        assertThat(clients.size()).isBetween(200, 999);
        assertThat(server.get("/publish.bt").body()).isEqualTo("0");
        clients.forEach(RawConnection::close);
        Await.until("there is room again", () -> server.get("/download.bt").status() == 200);
    }

    @Test
    void requestsPastTheHeapAreRefused() {
        for (int i = 0; i < 2500; i++) {
            connect().send("GET /publish.bt HTTP/1.1\r\n");
        }
        assertThat(clients.get(2499).readReply().body()).contains("no memory for more requests");
        assertThat(clients.get(0).send("Host: localhost\r\n\r\n").readReply().body())
                .isEqualTo("0");
    }

    @Test
    void aStreamOnABareConnectionHasItsHeadersAndEndsWhole() {
        Reply reply = server.get("/finite.bt");
        assertThat(reply.header("Set-Cookie")).startsWith("JSESSIONID");
        assertThat(reply.body().lines().filter(line -> line.startsWith("data: ")))
                .hasSize(3000)
                .endsWith("data: " + "x".repeat(3000));
    }
}
