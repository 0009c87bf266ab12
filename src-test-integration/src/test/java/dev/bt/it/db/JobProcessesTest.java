package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs under the built jar, in processes that can be killed. */
class JobProcessesTest {
    private static final int JOBS = 1000;

    @TempDir
    Path folder;

    private ChildProcess serve(String... settings) {
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "serve", "site", "--port", "0")
                .directory(folder.toFile());
        for (int i = 0; i < settings.length; i += 2) {
            command.environment().put(settings[i], settings[i + 1]);
        }
        return new ChildProcess(command);
    }

    private static Client clientOf(ChildProcess node) {
        return new Client(node.awaitOutput("at (http://127.0.0.1:\\d+)/\n").group(1));
    }

    private List<String> lines(String name) {
        try {
            return Files.exists(folder.resolve(name)) ? Files.readAllLines(folder.resolve(name)) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Both nodes append to one file, so its order is that of the events. Node A holds on to four jobs until it dies. */
    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRES"})
    void aThousandJobsSurviveTheDeathOfOneOfTwoNodesAndNeverOverlap(TestDatabase kind) throws IOException {
        Folders.write(
                folder.resolve("site/index.bt"),
                "db.transaction(fn(tx) { for n in 0.." + JOBS + " { if n < " + JOBS
                        + " { tx.enqueue('_work.bt', n) } } })");
        Folders.write(folder.resolve("site/left.bt"), "print BT.jobs().len()");
        Folders.write(folder.resolve("site/_work.bt"), """
                events = fs(BT.data_dir() + '/events')
                node = BT.env('NODE')
                events.append(`start ${job.data} ${node}\\n`)
                if node == 'A' && job.data >= 300 { sleep(600000) }
                if node == 'B' && job.data >= 600 { while !fs(BT.data_dir() + '/go').is_exists() { sleep(10) } }
                events.append(`end ${job.data} ${node}\\n`)""");
        try (DbFixture db = kind.create("jobs_kill", folder)) {
            db.output("db.value('select 1')");
            Function<String, ChildProcess> start = name -> serve(
                    "NODE", name, "BT_DB_URL", db.url, "BT_DATA_DIR", folder.toString(), "BT_JOBS_TAKEOVER_MS", "6000");
            try (ChildProcess a = start.apply("A");
                    ChildProcess b = start.apply("B")) {
                Client survivor = clientOf(b);
                assertThat(clientOf(a).get("/").status()).as(a.output()).isEqualTo(200);
                Await.until(
                        "both nodes are at work",
                        () -> lines("events").stream().anyMatch(line -> line.matches("start [3-9]\\d\\d A"))
                                && lines("events").stream().anyMatch(line -> line.matches("start [6-9]\\d\\d B")));
                a.kill();
                Files.writeString(folder.resolve("events"), "killed 0 A\n", StandardOpenOption.APPEND);
                Folders.write(folder.resolve("go"), "");
                Await.until(
                        "no job is left", () -> survivor.get("/left.bt").body().equals("0"));
                assertThat(b.output()).contains("runs again, since its node has stopped");
            }
        }
        Map<String, String> runningOn = new HashMap<>();
        Set<String> completed = new HashSet<>();
        for (String line : lines("events")) {
            String[] event = line.split(" ", -1);
            switch (event[0]) {
                case "start" ->
                    assertThat(runningOn.put(event[1], event[2]))
                            .as("the node that still runs job " + event[1])
                            .isNull();
                case "end" -> {
                    assertThat(runningOn.remove(event[1])).isEqualTo(event[2]);
                    completed.add(event[1]);
                }
                default ->
                    assertThat(runningOn.values().removeIf("A"::equals))
                            .as("A died at work")
                            .isTrue();
            }
        }
        assertThat(completed).hasSize(JOBS);
    }

    @Test
    void aShutdownFinishesTheRunningJobAndLeavesTheRestForTheNextStart() {
        Folders.write(
                folder.resolve("site/index.bt"), "enqueue('_jobs/work.bt', 1); sleep(5); enqueue('_jobs/work.bt', 2)");
        Folders.write(folder.resolve("site/any.bt"), "enqueue(web.get.path)");
        Folders.write(folder.resolve("site/cron.bt"), "schedule('* * * * *', '_jobs/work.bt')");
        Folders.write(
                folder.resolve("site/events.bt"),
                "web.stream(stream(fn(out) { loop { fs('@/_open').write(''); sleep(10) } }))");
        Folders.write(folder.resolve("outside.bt"), "");
        Folders.write(folder.resolve("site/_jobs/work.bt"), """
                fs('@/_events').append(`start ${job.data} ${job.attempt}\\n`)
                while !fs('@/_go').is_exists() { sleep(10) }
                fs('@/_events').append(`end ${job.data}\\n`)""");
        try (ChildProcess node = serve("BT_JOBS_WORKERS", "1", "BT_DRAIN_TIMEOUT_MS", "120000")) {
            Client client = clientOf(node);
            for (String refused :
                    List.of("/any.bt?path=../outside.bt", "/any.bt?path=" + folder.resolve("outside.bt"), "/cron.bt")) {
                assertThat(client.get(refused).status()).isEqualTo(500);
            }
            assertThat(folder.resolve("site/.data/site.db")).doesNotExist();
            assertThat(client.get("/").status()).as(node.output()).isEqualTo(200);
            Await.until("the first job runs", () -> !lines("site/_events").isEmpty());
            CompletableFuture<?> stream = client.request("GET", "/events.bt").sendAsync();
            Await.until("the stream is open", () -> Files.exists(folder.resolve("site/_open")));
            node.signalStop();
            Await.until("the shutdown has closed the stream", stream::isDone);
            Folders.write(folder.resolve("site/_go"), "");
            node.awaitExit();
        }
        assertThat(lines("site/_events")).startsWith("start 1 1", "end 1");
        try (ChildProcess node = serve()) {
            clientOf(node);
            Await.until("the second job has run", () -> lines("site/_events").size() >= 4);
        }
        assertThat(lines("site/_events")).containsExactly("start 1 1", "end 1", "start 2 1", "end 2");
    }

    @Test
    void aCommandWaitsForItsDueJobsAndLeavesThoseOfFilesThatItLacks() {
        Folders.write(folder.resolve("gone.bt"), "");
        Folders.write(
                folder.resolve("first.bt"),
                "enqueue('gone.bt', 1, {delay_ms: 3600000})\ndb.exec('update bt_jobs set execution_time = 0, picked = true, last_heartbeat = 9000000000000')");
        Folders.write(
                folder.resolve("chain.bt"), "println job.data\nif job.data < 3 { enqueue('chain.bt', job.data + 1) }");
        Folders.write(
                folder.resolve("second.bt"),
                "fs('gone.bt').delete()\ndb.exec('update bt_jobs set picked = false')\nenqueue('chain.bt', 1)");
        Folders.write(folder.resolve("third.bt"), "print BT.jobs().map(j -> [j.file, j.attempts, j.error])");
        assertThat(List.of(run("first.bt"), run("second.bt"), run("third.bt")))
                .containsExactly("", "1\n2\n3\n", "[[\"gone.bt\",0,null]]");
    }

    private String run(String file) {
        try (ChildProcess command = ChildProcess.bt(folder, "run", file)) {
            assertThat(command.awaitExit()).as(command.output()).isZero();
            return command.output();
        }
    }
}
