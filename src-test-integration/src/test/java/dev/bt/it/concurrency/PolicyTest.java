package dev.bt.it.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a request may call, and that the command line may call all of it. */
class PolicyTest {
    /** @param call the name that a rejection gives, or "" if the code is allowed */
    record Row(String call, String code, String prints) {}

    private static final String WORKER = "pub fn double(n) { n * 2 }\npub fn count() { yield(1); yield(2) }";
    private static final int TIMEOUT_MS = 1500;

    private static final List<Row> ALLOWED = List.of(
            new Row("", "sleep(5); print 'woke'", "woke"),
            new Row("", "print fs('_worker.bt').read().len() > 0", "true"),
            new Row("", "t = task(fn() { 7 }); while !t.done() { sleep(1) }; print t.result()", "7"),
            new Row(
                    "",
                    "t = deftask(fn() { 8 }); while !t.done() { sleep(1) }; print [t.result(), type(t.error())]",
                    "[8,\"Empty\"]"),
            new Row("", "s = stream(fn() { yield(1) }); s.close(); print type(s)", "Stream"),
            new Row(
                    "",
                    "t = defworker('_worker.bt').send('double', 2); while !t.done() { sleep(1) }; print t.result()",
                    "4"),
            new Row("", "s = defworker('_worker.bt').stream('count'); s.close(); print type(s)", "Stream"),
            new Row("", "print rpc(defworker('_worker.bt'), 'double', 21)", "42"),
            new Row("", "inbox = subscribe('allowed'); print publish('allowed', 1); inbox.close()", "1"),
            new Row("", "fn f() { defer { print 'last' }; print 'first ' }; f()", "first last"),
            new Row(
                    "",
                    "p = process('echo').arg('a'); print [p.get_args(), p.kill(), p.child_running()]",
                    "[[\"a\"],false,false]"),
            new Row("", "print net.resolve('127.0.0.1')", "[\"127.0.0.1\"]"),
            new Row("", "print [BT.NAME, BT.stats().task.queue_limit]", "[\"bt\",256]"),
            new Row(
                    "",
                    "t = task(fn() { sleep(1); process('echo').arg('x').output().stdout.trim() }); while !t.done() { sleep(1) }; print t.result()",
                    "x"));

    private static final List<Row> REJECTED = List.of(
            new Row("pause", "pause(); print 'resumed'", "resumed"),
            new Row("set_timeout", "set_timeout(fn() { print 'rang' }); vwait()", "rang"),
            new Row("set_interval", "set_interval(fn(t) { print t.cancel() }); vwait()", "true"),
            new Row("after", "after(1, fn() { print 'rang' }); vwait()", "rang"),
            new Row("await", "t = task(fn() { 1 }); while !t.done() { sleep(1) }; print t.await()", "1"),
            new Row("on_done", "t = task(fn() { 2 }); t.on_done(fn(v) { print v }); t.await(); vwait()", "2"),
            new Row("task_all", "print task_all([])", "[]"),
            new Row("task_race", "print task_race([])", "empty"),
            new Row("await", "print await(deftask(fn() { 3 }))", "3"),
            new Row("await_all", "print await_all([])", "[]"),
            new Row("next", "print stream(fn() { yield(4) }).next()", "4"),
            new Row("collect", "print defworker('_worker.bt').stream('count').collect()", "[1,2]"),
            new Row("next", "for v in stream(fn() { yield(5) }) { print v }", "5"),
            new Row("spawn", "spawn(fn() { print 6 }); vwait()", "6"),
            new Row("vwait", "vwait(); print 'idle'", "idle"),
            new Row("resume", "resume(if BT.env('IN_PAGE') { 0 } else { spawn(fn() { print 7 }) })", "7"),
            new Row("subscribe", "subscribe('rejected', fn(v) { print v }); publish('rejected', 8); vwait()", "8"),
            new Row("status", "print process('true').status()", "0"),
            new Row("output", "print process('echo').arg('hi').output().stdout.trim()", "hi"),
            new Row("child", "print process('true').child().wait()", "0"),
            new Row("wait", "print process('true').wait()", "empty"),
            new Row("listen", "print net.listen({type: 'tcp', bind: '127.0.0.1:0'}).close()", "true"));

    private static final AtomicInteger PAGES = new AtomicInteger();
    private static Site site;
    private static Site hurried;

    @BeforeAll
    static void start() {
        site = Webapp.of("_worker.bt", WORKER)
                .setting("BT_WEB_RESPONSE_BODY_LIMIT", 4096)
                .start();
        hurried = Webapp.of("_slow.bt", "pub fn nap() { sleep(600000) }")
                .setting("BT_IO_TIMEOUT_MS", TIMEOUT_MS)
                .start();
        get(site, "BT.set_env('IN_PAGE', 'yes')");
    }

    @AfterAll
    static void stop() {
        site.close();
        hurried.close();
    }

    private static Reply get(Site from, String code) {
        String page = "page" + PAGES.incrementAndGet() + ".bt";
        from.write(page, code);
        return from.get("/" + page);
    }

    static List<Row> allowed() {
        return ALLOWED;
    }

    static List<Row> rejected() {
        return REJECTED;
    }

    @ParameterizedTest
    @MethodSource("allowed")
    void aPageMayCall(Row row) {
        assertThat(get(site, row.code + "\nexit()").body()).isEqualTo(row.prints);
    }

    @ParameterizedTest
    @MethodSource("rejected")
    void aPageMayNotCall(Row row) {
        Reply reply = get(site, "print 'partial'\ntry { " + row.code + " } catch e { print 'caught' }");
        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.body())
                .contains(row.call + "() is not allowed in a web")
                .doesNotContain("partial", "caught");
    }

    @Test
    void theCommandLineMayCallEverything(@TempDir Path folder) throws IOException {
        StringBuilder script = new StringBuilder("sleep(50)\n");
        StringBuilder expected = new StringBuilder();
        for (List<Row> rows : List.of(ALLOWED, REJECTED)) {
            for (Row row : rows) {
                script.append(row.code).append("\nprintln ''\n");
                expected.append(row.prints).append('\n');
            }
        }
        Files.writeString(folder.resolve("_worker.bt"), WORKER);
        Files.writeString(folder.resolve("main.bt"), script);
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "run", "main.bt")
                .directory(folder.toFile())
                .redirectInput(Files.writeString(folder.resolve("input"), "\n").toFile());
        command.environment().put("BT_IO_TIMEOUT_MS", "20");
        try (ChildProcess bt = new ChildProcess(command)) {
            assertThat(bt.awaitExit()).as(bt.output()).isZero();
            assertThat(bt.output()).isEqualTo(expected.toString());
        }
    }

    @Test
    void aSleepLongerThanAnyDeadlineIsRejectedAtOnce() {
        Reply reply = get(site, "try { sleep(30001) } catch e { print 'caught' }");
        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.body()).contains("sleep() is not allowed in a web request");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop { sleep(1400) }",
                "rpc(defworker('_slow.bt'), 'nap')",
                "peer().read()",
                "peer().read_bytes()",
                "c = peer(); s = 'x'.repeat(500000); loop { c.write(s) }"
            })
    void aLimitedCallEndsAtTheDeadlineAndFreesItsWorker(String code) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            Reply reply = get(hurried, """
                    fn peer() { net.connect({type: 'tcp', host: '127.0.0.1', port: %d}) }
                    try { %s } catch e { print 'caught' }""".formatted(silent.getLocalPort(), code));
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.body()).contains("exceeds " + TIMEOUT_MS + " milliseconds");
            Await.until(
                    "the worker is free",
                    () -> get(hurried, "BT.stats().io.blocking_running").body().equals("1"));
        }
    }

    @Test
    void aPageMayUseSockets() throws IOException {
        try (ServerSocket tcp = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            Reply reply = get(site, """
                    print net.connect({type: 'tcp', host: '127.0.0.1', port: %d}).write('by tcp')
                    print net.connect({type: 'udp', host: '127.0.0.1', port: %d}).send('udp')
                    exit()""".formatted(tcp.getLocalPort(), udp.getLocalPort()));
            assertThat(reply.body()).isEqualTo("63");
            try (Socket accepted = tcp.accept()) {
                assertThat(accepted.getInputStream()).hasContent("by tcp");
            }
            DatagramPacket packet = new DatagramPacket(new byte[3], 3);
            udp.receive(packet);
            assertThat(packet.getData()).asString(StandardCharsets.UTF_8).isEqualTo("udp");
        }
    }

    @Test
    void requestsShareTheEnvironmentOverlay() {
        assertThat(get(site, "BT.env('IN_PAGE')").body()).isEqualTo("yes");
    }

    @Test
    void printAndExitReachTheResponseAndEchoTheLog() {
        try (CapturedLog log = new CapturedLog()) {
            assertThat(get(site, "echo('for the log'); println 'a'; exit('b'); print 'c'")
                            .body())
                    .isEqualTo("a\nb");
            log.await("for the log");
        }
        assertThat(get(site, "print 'x'.repeat(4097)").status()).isEqualTo(500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"header('X-A', 'b')", "status_code(201)", "redirect('/there')", "send_file('note.txt')"})
    void responseFunctionsWorkInThePageButNotInItsTask(String code) {
        site.write("note.txt", "note");
        assertThat(get(site, code).status()).isLessThan(400);
        assertThat(get(site, "t = task(fn() { " + code + " }); while !t.done() { sleep(1) }; t.error()")
                        .body())
                .contains("can only be called in a web request");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ffi.load('c')", "ffi.buffer(1)", "task(fn() { web.url })"})
    void whatCannotWorkFailsThePage(String code) {
        assertThat(get(site, "try { " + code + " } catch e { print 'caught' }").status())
                .isEqualTo(500);
    }
}
