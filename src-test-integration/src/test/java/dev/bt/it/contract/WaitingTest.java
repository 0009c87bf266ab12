package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.annot.Builtin;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Figures;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.spi.ScriptRun;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The pool bounds the scripts that compute, and the others have a bound of their own. */
class WaitingTest {
    private static final Figures FIGURES = new Figures("/waiting");
    private static final String WAITS = "while !fs('open').is_exists() { sleep(20) }\n'through'";
    private static final String SPINS = "while !fs('open').is_exists() { for i in 100000 {} }\n'through'";
    private static final String FULL = "The I/O blocking task queue is full";

    private static Webapp byDefault() {
        return Webapp.of("wait.bt", WAITS)
                .file("spin.bt", SPINS)
                .file("quick.bt", "'quick'")
                .file("stats.bt", "BT.stats().io")
                .contextPath("/waiting")
                .setting("BT_IO_TIMEOUT_MS", 600_000);
    }

    private static Webapp oneWorker(int waitingLimit, int queue) {
        return byDefault()
                .setting("BT_IO_BLOCKING_WORKERS", 1)
                .setting("BT_IO_WAITING_LIMIT", waitingLimit)
                .setting("BT_IO_BLOCKING_QUEUE", queue);
    }

    private static List<CompletableFuture<Reply>> send(Site site, String path, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> site.client()
                        .request("GET", path.replace("{n}", "" + i))
                        .sendAsync())
                .toList();
    }

    private static void openFor(Site site, List<CompletableFuture<Reply>> replies) {
        site.write("open", "");
        assertThat(replies).extracting(reply -> reply.join().body()).containsOnly("through");
    }

    private static List<Thread> requestThreadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("bt-request-") && !before.contains(thread))
                .toList();
    }

    @Test
    void byDefaultHundredsWaitAtOnceAndTheirThreadsEndAfterwards() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Site site = byDefault().file("wait.bt", WAITS.replace("20", "500")).start()) {
            List<CompletableFuture<Reply>> replies = send(site, "/wait.bt", 400);
            Await.until("all have started", () -> requestThreadsSince(before).size() >= 400);
            assertThat(site.get("/stats.bt").body()).contains("\"waiting_limit\":1024", "\"blocking_rejected\":0");
            openFor(site, replies);
            Await.until("a trickle of requests keeps only a few threads", () -> {
                assertThat(site.get("/quick.bt").body()).isEqualTo("quick");
                return requestThreadsSince(before).size() < 10;
            });
        }
    }

    @Test
    void aSiteThatSetsOnlyTheWorkersLendsNoPlace() {
        try (Site site = byDefault().setting("BT_IO_BLOCKING_WORKERS", 2).start()) {
            List<CompletableFuture<Reply>> replies = new ArrayList<>(send(site, "/wait.bt", 3));
            replies.addAll(send(site, "/spin.bt", 3));
            FIGURES.await("Queued", 4);
            assertThat(FIGURES.count("Running")).isEqualTo(2);
            assertThat(FIGURES.count("Waiting") + FIGURES.count("WaitingLimit")).isZero();
            openFor(site, replies);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void pagesThatCallTheirOwnSiteDoNotDeadlock(Container container) {
        try (Site site = oneWorker(64, 64).start(container)) {
            site.write(
                    "self.bt",
                    "n = int(web.get.n)\nif n == 0 { 'bottom' } else { reqwest('" + site.url("/self.bt")
                            + "?n=' + (n - 1)).send().body }");
            assertThat(send(site, "/self.bt?n=3", 10))
                    .extracting(reply -> reply.join().body())
                    .containsOnly("bottom");
        }
    }

    @Test
    void moreCallsAreUnderWayThanAnHttpClientUsuallyHasConnections() {
        Webapp backend = Webapp.of("wait.bt", WAITS.replace("20", "500"))
                .contextPath("/backend")
                .setting("BT_IO_TIMEOUT_MS", 600_000);
        try (Site peer = backend.start();
                Site site = byDefault()
                        .file("call.bt", "reqwest('" + peer.url("/wait.bt") + "').timeout(600000).send().body")
                        .start()) {
            List<CompletableFuture<Reply>> replies = send(site, "/call.bt", 300);
            new Figures("/backend").await("Waiting", 300);
            openFor(peer, replies);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop {}",
                "loop { for i in 300000 {}; sleep(1) }",
                "fn f(n) { if n == 0 { 0 } else { f(n - 1) + f(n - 1) } }\nf(200)",
                "a = []; for i in 100000 { a.push((i * 7919) % 100003) }\nloop { a.clone().sort() }",
                "s = 'ab'.repeat(500000)\nloop { s.match(/(a|b)*[cd]/) }"
            })
    void endlessScriptsGiveWay(String endless) {
        try (Site site = oneWorker(64, 64)
                .file("endless.bt", endless)
                .file("long.bt", "n = 0; for i in 30000000 { n += i }; n")
                .start()) {
            List<CompletableFuture<Reply>> replies = send(site, "/endless.bt", 4);
            Await.until("all have started", () -> ((String[]) FIGURES.get("RunningScripts")).length == 4);
            assertThat(site.get("/quick.bt").body()).isEqualTo("quick");
            assertThat(site.get("/long.bt").body()).isEqualTo("449999985000000");
            assertThat(replies).noneMatch(CompletableFuture::isDone);
        }
    }

    @Test
    void aScriptGivesWayWhileItHoldsALockThatOthersNeed() {
        String counts = "fs('count').update(fn(t) { for i in 20000000 { t = t }; int(t) + 1 })\n'through'";
        try (Site site =
                oneWorker(64, 64).file("count", "0").file("count.bt", counts).start()) {
            openFor(site, send(site, "/count.bt", 6));
            assertThat(site.root().resolve("count")).hasContent("6");
        }
    }

    @Test
    void aScriptGivesWayWhileItHoldsAJavaLockThatOthersBlockOn() {
        try (Site site = oneWorker(64, 64)
                .functions(Functions.class)
                .file("locked.bt", "under_lock()\n'through'")
                .start()) {
            openFor(site, send(site, "/locked.bt", 4));
        }
    }

    @Test
    void noMoreScriptsComputeAtOnceThanThereAreWorkers() {
        try (Site site = oneWorker(64, 64)
                .setting("BT_IO_BLOCKING_WORKERS", 2)
                .file("mixed.bt", SPINS.replace("{}", "{}; sleep(1)"))
                .start()) {
            List<CompletableFuture<Reply>> replies = new ArrayList<>(send(site, "/spin.bt", 8));
            replies.addAll(send(site, "/mixed.bt", 8));
            Await.until("all have started", () -> ((String[]) FIGURES.get("RunningScripts")).length == 16);
            int[] busySamples = {0};
            Await.until("both workers have often been seen busy", () -> {
                long computing = Arrays.stream(
                                ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
                        .filter(WaitingTest::isComputing)
                        .count();
                assertThat(computing).isLessThanOrEqualTo(2);
                return computing == 2 && ++busySamples[0] == 30;
            });
            openFor(site, replies);
        }
    }

    private static boolean isComputing(ThreadInfo thread) {
        String stack = Arrays.toString(thread.getStackTrace());
        return thread.getThreadName().startsWith("bt-request-")
                && stack.contains(".attempt(")
                && !stack.contains("Deadline.sleep")
                && !stack.contains("PlaceLender");
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop { sleep(1400) }", "loop {}"})
    void aScriptWithoutAPlaceEndsAtItsDeadlineAndRunsItsDeferredBlocks(String endless) {
        String script = "defer { fs('ended' + web.get.n).write('') }\nfs('began' + web.get.n).write('')\n" + endless;
        try (Site site = oneWorker(64, 64)
                .setting("BT_IO_TIMEOUT_MS", 1500)
                .setting("BT_DEFER_TIMEOUT_MS", 600_000)
                .file("endless.bt", script)
                .start()) {
            // On a very busy machine, some of a round may expire before they begin.
            Await.until("several have been under way at once", () -> {
                for (CompletableFuture<Reply> reply : send(site, "/endless.bt?n={n}", 5)) {
                    assertThat(reply.join().message())
                            .isEqualTo("I/O blocking task execution exceeds 1500 milliseconds");
                }
                Await.until("all have left", () -> ((String[]) FIGURES.get("RunningScripts")).length == 0);
                return marks(site, "began").size() > 2;
            });
            assertThat(marks(site, "ended")).containsAll(marks(site, "began"));
        }
    }

    private static List<Integer> marks(Site site, String name) {
        return IntStream.range(0, 5)
                .filter(i -> Files.exists(site.root().resolve(name + i)))
                .boxed()
                .toList();
    }

    @Test
    void onePageTakesThreeQuartersAndTheCountersAddUp() {

        try (Site site = oneWorker(16, 8).file("other.bt", WAITS).start()) {
            List<CompletableFuture<Reply>> replies = new ArrayList<>(send(site, "/wait.bt", 18));
            FIGURES.await("Waiting", 12);
            FIGURES.await("Queued", 6);
            for (int i = 0; i < 5; i++) {
                Reply refused = site.get("/wait.bt");
                assertThat(refused.status()).isEqualTo(503);
                assertThat(refused.body()).startsWith(FULL);
            }
            // A second page that hangs gets three quarters of the rest.
            replies.addAll(send(site, "/other.bt", 4));
            FIGURES.await("Waiting", 15);
            FIGURES.await("Queued", 7);
            assertThat(site.get("/stats.bt").body())
                    .contains(
                            "\"blocking_queued\":7",
                            "\"blocking_running\":1",
                            "\"blocking_waiting\":15",
                            "\"blocking_completed\":0",
                            "\"blocking_rejected\":5");
            openFor(site, replies);
            assertThat(site.get("/stats.bt").body())
                    .contains("\"blocking_queued\":0", "\"blocking_waiting\":0", "\"blocking_completed\":23");
        }
    }

    @Test
    void theRoutesOfAFrontControllerHaveAShareEach() {
        String front = "fn page() {\nif web.get.quick { return 'quick' }\n" + WAITS + "\n}\n"
                + "if web.get.route { web.route('GET', web.get.route, page) }\npage()";
        Webapp webapp = oneWorker(8, 4).file("front.bt", front).setting("BT_WEB_ENTRY", "front.bt");
        try (Site site = webapp.start()) {
            List<CompletableFuture<Reply>> guessed = send(site, "/api/v2/users/{n}", 9);
            FIGURES.await("Waiting", 6);
            FIGURES.await("Queued", 3);
            assertThat(site.get("/api/v2/users/77").body()).startsWith(FULL);
            assertThat(site.get("/api/v2/orders/1?quick=1").body()).isEqualTo("quick");
            openFor(site, guessed);
        }
        try (Site site = webapp.start()) {
            List<CompletableFuture<Reply>> named = new ArrayList<>();
            for (String user : List.of("ada", "bob", "cy", "di", "ed", "flo")) {
                named.addAll(send(site, "/users/" + user + "?route=/users/:name", 1));
                FIGURES.await("Waiting", named.size());
            }
            Reply refused = site.get("/users/gus?route=/users/:name");
            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.body()).startsWith(FULL);
            assertThat(site.get("/users/gus?route=/users/gus&quick=1").body()).isEqualTo("quick");
            openFor(site, named);
        }
    }

    @Test
    void aFrontControllerAlwaysHasTheWholeQueue() {
        try (Site site = oneWorker(1, 20).setting("BT_WEB_ENTRY", "wait.bt").start()) {
            List<CompletableFuture<Reply>> replies = send(site, "/?page={n}", 21);
            FIGURES.await("Queued", 20);
            openFor(site, replies);
        }
    }

    @Test
    void anIncludedScriptLendsItsPlaceToo() {
        try (Site site = oneWorker(16, 8).host(Including.class).start()) {
            List<CompletableFuture<Reply>> replies = send(site, "/including", 5);
            FIGURES.await("Waiting", 5);
            assertThat(site.get("/quick.bt").body()).isEqualTo("quick");
            openFor(site, replies);
        }
    }

    @Test
    void undeployEndsScriptsThatWaitOrHaveGivenWay() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Site site = oneWorker(64, 64).start()) {
            send(site, "/wait.bt", 5);
            send(site, "/spin.bt", 5);
            Await.until("all have started", () -> ((String[]) FIGURES.get("RunningScripts")).length == 10);
        }
        assertThat(requestThreadsSince(before)).isEmpty();
    }

    public static final class Functions {
        private static final Object LOCK = new Object();

        @Builtin(name = "under_lock", doc = "Computes for several turns under a monitor.")
        public static void underLock(ScriptRun run) {
            synchronized (LOCK) {
                for (long start = System.nanoTime(); System.nanoTime() - start < 150_000_000; ) {
                    run.deadline().check();
                }
            }
        }
    }

    public static final class Including extends HttpServlet implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            context.addServlet("including", this).addMapping("/including");
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            request.getRequestDispatcher("/wait.bt").include(request, response);
        }
    }
}
