package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Run;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Figures;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

public class DeadlineTest {
    private static final String EXPIRED = "I/O blocking task execution exceeds 200 milliseconds";
    private static final Figures FIGURES = new Figures("/deadline");
    private static final AtomicLong ASYNC_TIMEOUT = new AtomicLong();

    private static Site site;

    /** Each test has its own, so that neither a failure nor a second caller leaves the next test stuck. */
    private static volatile Semaphore gate = new Semaphore(0);

    /** Stands for a file or device call, which nothing can cut short. */
    @Builtin(name = "native_call", doc = "Waits for the test.")
    public static void nativeCall() {
        gate.acquireUninterruptibly();
    }

    @Builtin(name = "stall_timer", doc = "Keeps the engine's timer thread waiting for the test.")
    public static boolean stallTimer(Run run) {
        return run.platform().schedule(gate::acquireUninterruptibly, 0).isDone();
    }

    @Builtin(name = "thread_name", doc = "The name of the thread that runs the script.")
    public static String threadName() {
        return Thread.currentThread().getName();
    }

    /** Behind a wrapper, an answer waits for the container's call instead of being written at once. */
    public static final class Wrapping implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            FilterRegistration.Dynamic filter = context.addFilter(
                    "wrapping",
                    (request, response, chain) ->
                            chain.doFilter(request, new HttpServletResponseWrapper((HttpServletResponse) response)));
            filter.setAsyncSupported(true);
            filter.addMappingForUrlPatterns(null, true, "/wrapped.bt");
        }
    }

    private static Webapp webapp() {
        return Webapp.of("ok.bt", "'ok'")
                .file("loop.bt", "loop {}")
                .setting("BT_IO_TIMEOUT_MS", 200)
                .setting("BT_IO_BLOCKING_WORKERS", 1);
    }

    @BeforeAll
    static void start() {
        site = webapp().contextPath("/deadline")
                .functions(DeadlineTest.class)
                .host(Wrapping.class)
                .tomcat(context -> context.getPipeline().addValve(new ValveBase(true) {
                    @Override
                    public void invoke(Request request, Response response) throws IOException, ServletException {
                        getNext().invoke(request, response);
                        if (request.isAsync() && request.getRequestURI().endsWith("/loop.bt")) {
                            ASYNC_TIMEOUT.set(request.getAsyncContextInternal().getTimeout());
                        }
                    }
                }))
                .start();
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @AfterEach
    void freeThePool() {
        openGate();
        gate = new Semaphore(0);
        FIGURES.await("Running", 0);
    }

    private static void openGate() {
        gate.release(1000);
    }

    /** On a busy machine the script may expire before it reaches the gate. */
    private static void getStuck(String path) {
        Await.until(path + " to be stuck", () -> {
            assertThat(site.get(path).message()).isEqualTo(EXPIRED);
            return gate.hasQueuedThreads();
        });
    }

    /** On a busy machine even a trivial script may miss so short a deadline. */
    private static Reply inTime(Site from, String path) {
        AtomicReference<Reply> reply = new AtomicReference<>();
        Await.until(path + " to meet its deadline", () -> {
            reply.set(from.get(path));
            return !reply.get().body().startsWith(EXPIRED);
        });
        return reply.get();
    }

    private static void assertExpires(Site from, String path) {
        Reply reply = from.get(path);
        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.message()).isEqualTo(EXPIRED);
        assertThat(inTime(from, "/ok.bt").body()).isEqualTo("ok");
    }

    @Test
    void aScriptAndItsIncludesRunOnThePool() {
        site.write("_name.bt", "print thread_name()");
        site.write("name.bt", "print thread_name() + ' '\ninclude('_name.bt')");
        assertThat(inTime(site, "/name.bt").body()).isEqualTo("bt-request-1 bt-request-1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop { sleep(5) }",
                "sleep(150)\nsleep(150)\nsleep(150)",
                "fn spin() { loop {} }\nfn outer() { spin() }\nouter()",
                "fn fib(n) { n < 2 ? n : fib(n - 1) + fib(n - 2) }\nfib(80)",
                "include('loop.bt')",
                "eval('loop {}')",
                "fn spin() { loop {} }\nprint `a${spin()}b`",
                "loop { try { loop {} } catch problem { print 'caught' } }",
                "print 'partial'\nweb.header('X-Late', 1)\nloop {}"
            })
    void everyKindOfCodeSharesTheDeadline(String script) {
        String name = "case" + Integer.toHexString(script.hashCode()) + ".bt";
        site.write(name, script);
        assertExpires(site, "/" + name);
    }

    @Test
    void aLoopThatIsAlreadyCompiledToMachineCodeStops() {
        site.write(
                "hot.bt", "n = int(web.get.n)\ni = 0\nsum = 0\nwhile i != n { i += 1; sum = (sum + i) % 1000 }\nsum");
        for (int i = 0; i < 30; i++) {
            assertThat(inTime(site, "/hot.bt?n=200000").status()).isEqualTo(200);
        }
        assertExpires(site, "/hot.bt?n=-1");
    }

    @ParameterizedTest
    @EnumSource(names = {"TOMCAT_10", "JETTY_12", "UNDERTOW_2"})
    void anEndlessLoopStopsOnTheOtherContainers(Container container) {
        try (Site other = webapp().start(container)) {
            assertExpires(other, "/loop.bt");
        }
    }

    @Test
    void aRunawayRecursionGetsTheDepthError() {
        site.write("deep.bt", "fn down(n) { down(n + 1) + 1 }\ndown(0)");
        Reply reply = inTime(site, "/deep.bt");
        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.body()).contains("call depth limit");
        assertThat(inTime(site, "/ok.bt").body()).isEqualTo("ok");
    }

    @Test
    void theContainersTimeoutIsALaterBackstop() {
        assertExpires(site, "/loop.bt");
        assertThat(ASYNC_TIMEOUT.get()).isGreaterThanOrEqualTo(1200);
        site.write("stall.bt", "stall_timer()\nloop {}");
        getStuck("/stall.bt");
        assertExpires(site, "/loop.bt");
        site.write("wrapped.bt", "loop {}");
        assertExpires(site, "/wrapped.bt");
    }

    @Test
    void aStuckCallIsAnsweredOnTimeAndReachesNoLaterResponse() {
        site.write("stuck.bt", "native_call()\nweb.header('X-Late', 1)\nfs('late.txt').write('x')\nprint 'late'");
        site.write("next.bt", "'next'");
        try (RawConnection connection = site.connect()) {
            getStuck("/stuck.bt");
            assertThat(FIGURES.count("Running")).isEqualTo(1);
            connection.request("GET", "/deadline/next.bt");
            openGate();
            Reply next = connection.readReply();
            assertThat(next.message()).isIn("next", EXPIRED);
            assertThat(next.header("X-Late")).isEmpty();
        }
        assertThat(inTime(site, "/ok.bt").body()).isEqualTo("ok");
        assertThat(site.root().resolve("late.txt")).doesNotExist();
    }

    @Test
    void aScriptThatExpiresInTheQueueNeverStartsAndGivesUpItsPlace() {
        site.write("block.bt", "native_call()");
        site.write("mark.bt", "fs('started.txt').write('x')");
        getStuck("/block.bt");
        long completed = FIGURES.count("Completed");
        long timeouts = FIGURES.count("Timeouts");
        assertThat(site.get("/mark.bt").message()).isEqualTo(EXPIRED);
        assertThat(FIGURES.count("Queued")).isZero();
        assertThat(FIGURES.count("Timeouts")).isEqualTo(timeouts + 1);
        openGate();
        FIGURES.await("Completed", completed + 1);
        assertThat(site.root().resolve("started.txt")).doesNotExist();
    }

    @Test
    void aTaskOutlivesTheRequestThatStartedIt() {
        site.write("task.bt", "task(fn() { sleep(400); fs('task.txt').write('done') })\nloop {}");
        Await.until("the task to end", () -> {
            assertThat(site.get("/task.bt").message()).isEqualTo(EXPIRED);
            return Files.exists(site.root().resolve("task.txt"));
        });
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void repliesNeverCrossWhenTimeoutsAndSuccessesAreMixed(Container container) throws Exception {
        Webapp webapp = Webapp.of("echo.bt", "sleep(int(web.get.ms))\nweb.header('X-Id', web.get.id)\nprint web.get.id")
                .setting("BT_IO_TIMEOUT_MS", 30)
                .setting("BT_IO_BLOCKING_WORKERS", 4);
        AtomicInteger served = new AtomicInteger();
        AtomicInteger expired = new AtomicInteger();
        ExecutorService visitors = Executors.newFixedThreadPool(4);
        try (Site mixed = webapp.start(container)) {
            long start = System.nanoTime();
            List<Future<?>> visits = new ArrayList<>();
            for (int visitor = 0; visitor < 4; visitor++) {
                Random random = new Random(visitor);
                visits.add(visitors.submit(() -> {
                    while (System.nanoTime() - start < Await.PATIENCE.toNanos()
                            && (served.get() < 60 || expired.get() < 20)) {
                        String id = Long.toHexString(random.nextLong());
                        Reply reply = mixed.get(
                                "/echo.bt?id=" + id + "&ms=" + (random.nextBoolean() ? 0 : 27 + random.nextInt(4)));
                        boolean isServed = reply.status() == 200;
                        assertThat(reply.message())
                                .isEqualTo(isServed ? id : "I/O blocking task execution exceeds 30 milliseconds");
                        assertThat(reply.header("X-Id")).isEqualTo(isServed ? id : "");
                        (isServed ? served : expired).incrementAndGet();
                    }
                }));
            }
            for (Future<?> visit : visits) {
                visit.get();
            }
        } finally {
            visitors.shutdown();
        }
        assertThat(served.get()).isGreaterThanOrEqualTo(60);
        assertThat(expired.get()).isGreaterThanOrEqualTo(20);
    }
}
