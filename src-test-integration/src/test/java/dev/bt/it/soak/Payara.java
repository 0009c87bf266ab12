package dev.bt.it.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A site in Payara Micro. Payara opens a cluster port on every interface, whatever it is told, so it runs with its
 * client in a network namespace that has nothing but loopback.
 */
public final class Payara implements Scenario {
    private static final String PASSED = "Every page answered.";
    private static final int PORT = 8080;

    @Override
    public void run(Trial trial) throws Exception {
        ProcessBuilder command = ChildProcess.javaMain(List.of("-ea"), Payara.class);
        command.command()
                .addAll(
                        0,
                        List.of(
                                "unshare",
                                "--user",
                                "--map-root-user",
                                "--net",
                                "sh",
                                "-c",
                                "ip link set lo up && exec \"$@\"",
                                "sh"));
        Process inside = command.redirectErrorStream(true).start();
        String output = new String(inside.getInputStream().readAllBytes(), UTF_8);
        trial.check(inside.waitFor() == 0 && output.contains(PASSED), output.strip());
    }

    /** What runs inside the namespace. */
    public static void main(String[] unused) throws IOException {
        for (NetworkInterface network : NetworkInterface.networkInterfaces().toList()) {
            assertThat(network.isLoopback() || !network.isUp())
                    .as("%s is private", network)
                    .isTrue();
        }
        Path home = Folders.temporary();
        try {
            pack(home);
            ProcessBuilder command = ChildProcess.javaJar(
                    Checkout.fetched("payara-micro.jar"),
                    "--nocluster",
                    "--port",
                    String.valueOf(PORT),
                    "--rootdir",
                    home + "/payara",
                    "--contextroot",
                    "/",
                    "--deploy",
                    home + "/site.war");
            command.command().add(1, "-Djava.io.tmpdir=" + home);
            command.environment().put("BT_IO_TIMEOUT_MS", "5000");
            try (ChildProcess payara = new ChildProcess(command)) {
                payara.awaitOutput("ready in");
                try {
                    visit(new Client("http://127.0.0.1:" + PORT));
                } catch (AssertionError | RuntimeException e) {
                    System.out.println(payara.output());
                    throw e;
                }
            }
        } finally {
            Folders.delete(home);
        }
        System.out.println(PASSED);
    }

    private static void pack(Path home) {
        Map.of(
                        "text.bt", "'x'.repeat(int(web.get.size))",
                        "size.bt", "web.body.len()",
                        "count.bt", "web.session.n = (web.session.n ?? 0) + 1\nprint web.session.n",
                        "endless.bt", "loop { }",
                        "finite.bt", "web.stream(stream(fn() { for n in 1..2000 { yield(n) } }))",
                        "listen.bt", "web.stream(subscribe('news'))",
                        "publish.bt", "publish('news', 'extra')")
                .forEach((name, text) -> Folders.write(home.resolve("site/" + name), text));
        try (ChildProcess war = ChildProcess.bt(home, "war", "site", "-o", "site.war")) {
            assertThat(war.awaitExit()).as(war::output).isZero();
        }
    }

    private static void visit(Client client) {
        for (int round = 0; round < 10; round++) {
            for (int size : List.of(10, 40_000, 300_000, 5_000_000)) {
                assertThat(client.get("/text.bt?size=" + size).bytes().length)
                        .as("a page's size")
                        .isEqualTo(size);
                assertThat(client.post("/size.bt", "text/plain", "x".repeat(size))
                                .body())
                        .as("a body's size")
                        .isEqualTo(String.valueOf(size));
            }
            assertThat(client.get("/count.bt").body()).isEqualTo(String.valueOf(round + 1));
            assertThat(client.get("/finite.bt").body())
                    .startsWith("data: 1\n\n")
                    .contains("data: 2000\n\n");
        }
        try (RawConnection listener = new RawConnection(PORT)) {
            assertThat(listener.request("GET", "/listen.bt").readHead().status())
                    .isEqualTo(200);
            assertThat(client.get("/endless.bt").body()).contains("exceeds 5000 milliseconds");
            assertThat(client.get("/publish.bt").body()).isEqualTo("1");
            listener.readUntil("data: extra");
        }
        Await.until(
                "the stream ends with its client",
                () -> client.get("/publish.bt").body().equals("0"));
    }
}
