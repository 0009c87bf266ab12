package dev.bt.it.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PolicyExampleTest {
    private static ChildProcess start(Map<String, String> settings) {
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "run", "examples/web-blocking-policy/main.bt")
                .directory(Checkout.ROOT.toFile());
        command.environment().putAll(Map.of("PORT", "0", "BT_IO_BLOCKING_WORKERS", "2", "BT_IO_BLOCKING_QUEUE", "2"));
        command.environment().putAll(settings);
        return new ChildProcess(command);
    }

    private static Client clientOf(ChildProcess bt) {
        Client client =
                new Client(bt.awaitOutput("Web service: (http://\\S+)\\n").group(1));
        Await.until("the site is warm", () -> client.get("/").status() == 200);
        return client;
    }

    @Test
    void theExampleShowsEachRule() {
        try (ChildProcess bt = start(Map.of())) {
            Client client = clientOf(bt);
            List<String> links = Pattern.compile("href=\"(/(?:allowed|rejected)/[^\"]+)\"")
                    .matcher(client.get("/").body())
                    .results()
                    .map(link -> link.group(1))
                    .toList();
            assertThat(links).contains("/allowed/rpc", "/allowed/http", "/rejected/pause");
            for (String link : links) {
                Reply reply = client.get(link);
                if (link.startsWith("/allowed/")) {
                    assertThat(reply.status()).as(link + "\n" + bt.output()).isEqualTo(200);
                } else {
                    assertThat(reply.body()).as(link).contains("is not allowed in a web");
                }
            }
        }
    }

    @Test
    void theExampleShowsTheDeadlineAndTheFullQueue() {
        try (ChildProcess bt = start(Map.of("BT_IO_TIMEOUT_MS", "3000"))) {
            Client client = clientOf(bt);
            List<CompletableFuture<Reply>> crowd = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                crowd.add(client.request("GET", "/deadline").sendAsync());
            }
            assertThat(crowd.stream().map(CompletableFuture::join))
                    .anyMatch(reply ->
                            reply.status() == 503 && reply.body().startsWith("The I/O blocking task queue is full"))
                    .anyMatch(reply -> reply.status() == 500 && reply.body().contains("exceeds 3000 milliseconds"));
            Await.until("the site has recovered", () -> client.get("/stats").status() == 200);
        }
    }
}
