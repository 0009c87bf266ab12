package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.servlet.BtFilter;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Memory limits, in a process of their own whose heap is small enough to reach them. */
public class SmallHeapTest {
    private static Path root;
    private static ChildProcess server;
    private static int port;

    /** Serves the folder {@code arguments[0]}. */
    public static void main(String[] arguments) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[0] + "/work");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        BtFilter filter = new BtFilter(Map.of("BT_IO_BLOCKING_WORKERS", "2", "BT_IO_TIMEOUT_MS", "600000"), List.of());
        tomcat.addContext("", arguments[0])
                .addServletContainerInitializer((unused, context) -> filter.install(context), null);
        tomcat.start();
        System.out.println("listening on " + tomcat.getConnector().getLocalPort() + ".");
        tomcat.getServer().await();
    }

    @BeforeAll
    static void start() {
        root = Folders.temporary();
        Folders.write(root.resolve("ok.bt"), "'ok'");
        server = new ChildProcess(ChildProcess.javaMain(
                List.of("-Xmx96m", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1"), SmallHeapTest.class, root.toString()));
        port = Integer.parseInt(server.awaitOutput("listening on (\\d+)\\.").group(1));
    }

    @AfterAll
    static void stop() {
        server.close();
        Folders.delete(root);
    }

    private static Client client() {
        return new Client("http://127.0.0.1:" + port);
    }

    @Test
    void theRunThatFillsTheHeapIsCancelledAndItsNeighbourIsNot() {
        Folders.write(
                root.resolve("hog.bt"), "kept = []\nloop { kept.push('x'.repeat(50000) + kept.len()); sleep(1) }");
        Folders.write(root.resolve("calm.bt"), "while !fs('open').is_exists() { sleep(20) }\n'calm'");
        CompletableFuture<Reply> calm = client().request("GET", "/calm.bt").sendAsync();
        Reply hog = client().get("/hog.bt");
        assertThat(hog.status()).isEqualTo(500);
        assertThat(hog.body()).startsWith("The script was stopped because memory is nearly used up");
        Folders.write(root.resolve("open"), "");
        assertThat(calm.join().body()).isEqualTo("calm");
    }

    @Test
    void bufferedBodiesTogetherStayWithinTheirShare() {
        List<RawConnection> stalled = new ArrayList<>();
        try {
            Await.until("the share to be used up", () -> {
                RawConnection connection = new RawConnection(port);
                stalled.add(connection);
                connection.request("POST", "/ok.bt", "Content-Length: 200001").send(new byte[200_000]);
                Reply probe = client().request("POST", "/ok.bt")
                        .body(new byte[250_000])
                        .send();
                return probe.status() == 503 && probe.body().contains("memory for buffered requests");
            });
            assertThat(stalled.size()).isBetween(30, 100);
            assertThat(client().get("/ok.bt").body()).isEqualTo("ok");
        } finally {
            stalled.forEach(RawConnection::close);
        }
        Await.until(
                "room again",
                () -> client().request("POST", "/ok.bt")
                                .body(new byte[250_000])
                                .send()
                                .status()
                        == 200);
    }

    @Test
    void noSingleValueTakesMoreThanASixteenthOfTheHeap() {
        Folders.write(root.resolve("fits.bt"), "'x'.repeat(1000000).len()");
        assertThat(client().get("/fits.bt").body()).isEqualTo("1000000");
        for (String growth : List.of(
                "'x'.repeat(20000000)",
                "s = 'x'\nloop { s += s }",
                "a = []\nloop { a.push(1) }",
                "a = []\na[10000000] = 1",
                "o = {}\nfor i in 0.. { o[i] = 1 }",
                "bytes('x'.repeat(2000000)).to_array()")) {
            Folders.write(root.resolve("large.bt"), growth);
            Reply reply = client().get("/large.bt");
            assertThat(reply.status()).as(growth).isEqualTo(500);
            assertThat(reply.body()).as(growth).contains("a sixteenth of the heap");
        }
    }
}
