package dev.bt.it.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackgroundWorkTest {
    private static final String COUNTER = "count = 0\npub fn bump() { count += 1 }\npub fn read() { count }";

    @Test
    void tenThousandConcurrentIncrementsLoseNone() {
        try (Site site = Webapp.of("_counter.bt", COUNTER)
                .file("bump.bt", "rpc(defworker('_counter.bt'), 'bump')")
                .setting("BT_IO_BLOCKING_WORKERS", 16)
                .start()) {
            Set<Integer> seen = ConcurrentHashMap.newKeySet();
            Runnable visitor = () -> {
                try (RawConnection connection = site.connect()) {
                    for (int i = 0; i < 50; i++) {
                        seen.add(Integer.valueOf(connection
                                .request("GET", "/bump.bt")
                                .readReply()
                                .body()));
                    }
                }
            };
            ExecutorService visitors = Executors.newFixedThreadPool(32);
            try {
                IntStream.range(0, 200)
                        .mapToObj(i -> CompletableFuture.runAsync(visitor, visitors))
                        .toList()
                        .forEach(CompletableFuture::join);
            } finally {
                visitors.shutdownNow();
            }
            assertThat(seen).hasSize(10_000);
            assertThat(Collections.max(seen)).isEqualTo(10_000);
        }
    }

    @Test
    void theDeadlineRunsDeferredBlocksAndSparesTasks() {
        String page = """
                defer { fs('deferred.txt').write('') }
                task(fn() {
                    while !fs('go.txt').is_exists() { sleep(5) }
                    fs('finished.txt').write('')
                })
                fs('started.txt').write('')
                loop { }""";
        try (Site site = Webapp.of("slow.bt", page)
                .setting("BT_DEFER_TIMEOUT_MS", 600_000)
                .setting("BT_IO_TIMEOUT_MS", 2000)
                .start()) {

            Await.until("the deadline has met the loop, and not the page's start", () -> {
                assertThat(site.get("/slow.bt").body()).contains("exceeds 2000 milliseconds");
                return Files.exists(site.root().resolve("started.txt"));
            });
            Await.until("the block has run", () -> Files.exists(site.root().resolve("deferred.txt")));
            site.write("go.txt", "");
            Await.until("the task has finished", () -> Files.exists(site.root().resolve("finished.txt")));
        }
    }

    @Test
    void theJobOfAnExpiredRequestIsSkipped() {
        try (Site site = Webapp.of(
                        "_counter.bt",
                        COUNTER
                                + "\npub fn hold() { fs('held.txt').write(''); while !fs('go.txt').is_exists() { sleep(5) } }")
                .file("start.bt", "defworker('_counter.bt').send('hold')")
                .file("bump.bt", "rpc(defworker('_counter.bt'), 'bump')")
                .file("read.bt", "[rpc(defworker('_counter.bt'), 'read'), BT.stats().task.jobs.skipped > 0]")
                .file("skipped.bt", "BT.stats().task.jobs.skipped > 0")
                .setting("BT_WEB_STARTUP", "start.bt")
                .setting("BT_IO_TIMEOUT_MS", 2000)
                .start()) {
            Await.until("the worker is held", () -> Files.exists(site.root().resolve("held.txt")));
            Await.until("the deadline has met a queued job, and not the page's start", () -> {
                assertThat(site.get("/bump.bt").body()).contains("exceeds 2000 milliseconds");
                return site.get("/skipped.bt").body().equals("true");
            });
            site.write("go.txt", "");
            Await.until("the worker answers", () -> site.get("/read.bt").status() == 200);
            assertThat(site.get("/read.bt").body()).isEqualTo("[0,true]");
        }
    }

    @Test
    void failuresAreLoggedUnlessAScriptReadThem() {
        String worker = """
                spawn(fn() { throw 'in a ' + 'coroutine' })
                after(0, fn() { throw 'in a ' + 'timer' })
                pub fn fail(text) { throw text }""";
        String page = """
                w = defworker('_worker.bt')
                try { rpc(w, 'fail', 'read ' + 'by rpc') } catch e { 0 }
                read = task(fn() { throw 'read ' + 'by error' })
                while !read.error() { sleep(1) }
                task(fn() { throw 'in a ' + 'task' })
                deftask(fn() { throw 'in a ' + 'deftask' })
                w.send('fail', 'in a ' + 'job')
                defworker('_broken.bt')
                s = stream(fn() { throw 'in a ' + 'producer' })
                while BT.stats().task.stream.active > 0 { sleep(1) }
                'started'""";
        try (CapturedLog log = new CapturedLog()) {
            try (Site site = Webapp.of("main.bt", page)
                    .file("_worker.bt", worker)
                    .file("_broken.bt", "throw 'in a ' + 'load'")
                    .start()) {
                assertThat(site.get("/main.bt").body()).isEqualTo("started");
                for (String place : List.of("coroutine", "timer", "task", "deftask", "job", "load", "producer")) {
                    log.await("in a " + place);
                }
            }
            assertThat(log.text()).doesNotContain("read by");
        }
    }

    @Test
    void aCommandLogsAnUnreadFailureBeforeItExits(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("main.bt"), "t = task(fn() { throw 'unheard' })\nwhile !t.done() { sleep(1) }");
        try (ChildProcess bt = ChildProcess.bt(folder, "run", "main.bt")) {
            assertThat(bt.awaitExit()).isZero();
            assertThat(bt.output()).contains("A task failed: main.bt:1:", "unheard");
        }
    }

    @Test
    void undeployStopsEverythingAndLeavesNoThread() {
        String worker = """
                for 3 { spawn(fn() { defer { echo('coroutine ' + 'unwound') }; loop { yield(5) } }) }
                spawn(fn() { subscribe('never').next() })
                set_interval(fn() { 1 }, 5)
                pub fn ping() { 'pong' }
                pub fn feed() { loop { yield(1); sleep(20) } }""";
        String page = """
                task(fn() { loop { try { loop { } } catch e { 0 } } })
                task(fn() { await(deftask(fn() { sleep(600000) })) })
                deftask(fn() { for v in stream(fn() { loop { yield(1) } }) { sleep(600000) } })
                rpc(defworker('_worker.bt', 2), 'ping')""";
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (CapturedLog log = new CapturedLog()) {
            List<RawConnection> listeners = new ArrayList<>();
            try (Site site = Webapp.of("main.bt", page)
                    .file("_worker.bt", worker)
                    .file("feed.bt", "web.stream(defworker('_worker.bt').stream('feed'))")
                    .file("ticks.bt", "web.stream(stream(fn() { yield(1); sleep(600000) }))")
                    .file("active.bt", "BT.stats().task.threads.active")
                    .setting("BT_TASK_WORKERS", 2)
                    .setting("BT_DEFER_TIMEOUT_MS", 30_000)
                    .setting("BT_IO_SHUTDOWN_TIMEOUT_MS", 30_000)
                    .start()) {
                assertThat(site.get("/main.bt").body()).isEqualTo("pong");
                Await.until(
                        "all the work runs", () -> site.get("/active.bt").body().equals("14"));
                for (String path : List.of("/feed.bt", "/ticks.bt")) {
                    RawConnection listener = site.connect();
                    listeners.add(listener);
                    listener.request("GET", path).readUntil("data: 1");
                }
                assertThat(newThreads(before))
                        .contains("bt-task", "bt-deftask", "bt-stream", "bt-worker", "bt-coroutine");
            } finally {
                listeners.forEach(RawConnection::close);
            }
            assertThat(newThreads(before)).isEmpty();
            assertThat(log.text()).contains("coroutine unwound").doesNotContain("failed", "native call", "memory leak");
        }
    }

    private static List<String> newThreads(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .filter(name -> name.startsWith("bt-"))
                .toList();
    }
}
