package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Reply;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrowdedHeapTest {
    @Test
    void waitingRequestsThatWouldNotFitTheHeapTogetherTakeTurns(@TempDir Path root) {
        Folders.write(
                root.resolve("holds.bt"),
                "kept = []\nfor i in 20 { kept.push('x'.repeat(50000) + i) }\nsleep(500)\nkept.len()");
        List<String> flags =
                List.of("-Xmx96m", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "-DBT_IO_WAITING_LIMIT=1024");
        try (ChildProcess server =
                new ChildProcess(ChildProcess.javaMain(flags, SmallHeapTest.class, root.toString()))) {
            Client client = new Client("http://127.0.0.1:"
                    + server.awaitOutput("listening on (\\d+)\\.").group(1));
            assertThat(client.get("/holds.bt").body()).isEqualTo("20");
            List<CompletableFuture<Reply>> replies = Stream.generate(
                            () -> client.request("GET", "/holds.bt").sendAsync())
                    .limit(150)
                    .toList();
            assertThat(replies).extracting(reply -> reply.join().message()).containsOnly("20");
        }
    }
}
