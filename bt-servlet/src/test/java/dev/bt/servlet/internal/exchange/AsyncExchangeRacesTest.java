package dev.bt.servlet.internal.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.servlet.internal.WebModule;
import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Content;
import dev.bt.servlet.internal.host.HostApplication;
import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.pool.Job;
import dev.bt.servlet.internal.pool.ScriptPool;
import dev.bt.servlet.internal.pool.Work;
import dev.bt.servlet.internal.script.SiteContext;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Everything that can end an exchange, against everything else. The pool, its worker and the job are real. */
class AsyncExchangeRacesTest {
    private static final int HOUR = 3_600_000;
    private static final int PATIENCE_SECONDS = 120;
    private static final int SMALL = 10;

    /** It takes two writes. */
    private static final int LARGE = 70_000;

    private enum Event {
        WORKER_ANSWERS,
        TIMER_FIRES,
        UNDEPLOY,
        CLIENT_READS,
        WRITES_FAIL,
        CONTAINER_ERROR,
        CONTAINER_TIMEOUT,
        CONTAINER_COMPLETES
    }

    private static final Set<Event> RECYCLING = EnumSet.range(Event.CONTAINER_ERROR, Event.CONTAINER_COMPLETES);
    private static final Set<Event> OURS = EnumSet.range(Event.WORKER_ANSWERS, Event.UNDEPLOY);

    private static ScriptRuntime platform;

    @TempDir
    static Path spills;

    @BeforeAll
    static void start() {
        Settings settings = WebModule.ENGINE.settings(
                Map.of("BT_IO_TIMEOUT_MS", "" + HOUR, "BT_IO_BLOCKING_WORKERS", "1"), Map.of());
        platform =
                WebModule.ENGINE.start(settings, Map.of(), List.of(), new PrintStream(OutputStream.nullOutputStream()));
    }

    @AfterAll
    static void stop() {
        platform.close();
    }

    private static <T> T await(Future<T> future) {
        try {
            return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** An exchange whose script is running, and cannot be stopped until the test lets it answer. */
    private static final class Race implements Work {
        final ScriptedContainer container = new ScriptedContainer();
        final Buffers buffers = new Buffers(1 << 20, spills);
        final ScriptPool pool = new ScriptPool(platform);
        final ExpiryQueue transfers = new ExpiryQueue(platform, HOUR);
        final CompletableFuture<Deadline> started = new CompletableFuture<>();
        final CompletableFuture<Boolean> mayAnswer = new CompletableFuture<>();
        final AtomicInteger releases = new AtomicInteger();
        final AsyncExchange exchange;
        final Job job;
        final int size;
        volatile Thread worker;
        volatile Runnable beforeAnswer = () -> {};
        volatile boolean refusesErrands;

        Race(int size, boolean isTomcat) {
            this.size = size;
            SiteContext siteContext =
                    new SiteContext(platform, null, buffers, "", "", name -> null, HostApplication.NONE);
            ContainerTraits traits = new ContainerTraits(isTomcat, false, false);
            ExchangeServices services = new ExchangeServices(
                    siteContext,
                    pool,
                    transfers,
                    transfers,
                    this::runErrand,
                    Runnable::run,
                    new Traffic(platform.settings(), traits),
                    traits);
            exchange = new AsyncExchange(services, container.request, container.response, null, false);
            job = new Job(pool, this, answer -> {
                beforeAnswer.run();
                exchange.answer(answer);
            });
            assertThat(exchange.run(job)).isTrue();
            await(started);
        }

        @Override
        public String describe() {
            return "a race";
        }

        @Override
        public Answer run(Deadline deadline) {
            worker = Thread.currentThread();
            started.complete(deadline);
            mayAnswer.join();
            Answer answer = new Answer();
            try {
                answer.setContent(Content.of("x".repeat(size).getBytes(UTF_8), size, buffers), Answer.TEXT);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return answer;
        }

        @Override
        public void release() {
            releases.incrementAndGet();
        }

        private void runErrand(Runnable errand) {
            if (refusesErrands) {
                throw new RejectedExecutionException();
            }
            errand.run();
        }

        void play(Event event) {
            switch (event) {
                case WORKER_ANSWERS -> mayAnswer.complete(true);
                case TIMER_FIRES -> job.expireNow();
                case UNDEPLOY -> {
                    pool.close();
                    transfers.expireAll();
                }
                default -> playInContainer(event);
            }
        }

        /** A container makes one call at a time for a request, and none once it has recycled it. */
        private synchronized void playInContainer(Event event) {
            if (container.isRecycled) {
                return;
            }
            AsyncEvent notice = new AsyncEvent(container.async);
            switch (event) {
                case CONTAINER_ERROR -> exchange.onError(notice);
                case CONTAINER_TIMEOUT -> exchange.onTimeout(notice);
                case CONTAINER_COMPLETES -> {}
                default -> {
                    container.isBroken = container.isBroken || event == Event.WRITES_FAIL;
                    offerWrite();
                    return;
                }
            }
            exchange.onComplete(notice);
            container.isRecycled = true;
        }

        private void offerWrite() {
            container.writesWanted.set(1);
            WriteListener listener = container.writeListener;
            try {
                if (listener != null) {
                    listener.onWritePossible();
                }
            } catch (IOException e) {
                listener.onError(e);
            }
        }

        /** Waits until the worker has handed its answer on: until it takes another job, or ends. */
        void awaitWorker() throws InterruptedException {
            if (pool.isClosed()) {
                worker.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
                assertThat(worker.isAlive()).isFalse();
                return;
            }
            CompletableFuture<Answer> next = new CompletableFuture<>();
            new Job(pool, new Idle(), next::complete).submit();
            await(next);
        }

        /** Checks what holds in every order, and tells what the client got. */
        String outcome(Object order) throws InterruptedException {
            awaitWorker();
            String body = container.body.toString(UTF_8);
            String expected = switch (container.status) {
                case 200 -> "x".repeat(size);
                case 500 -> job.expiryAnswer().failureMessage();
                default -> Refusal.stopping().reason();
            };
            assertThat(container.lateTouches).as("%s", order).isEmpty();
            assertThat(container.completions.get())
                    .as("completions in %s", order)
                    .isLessThanOrEqualTo(1);
            assertThat(expected.startsWith(body))
                    .as("one answer, with its own status, in %s", order)
                    .isTrue();
            assertThat(releases.get()).as("releases in %s", order).isOne();
            assertThat(buffers.usedBytes()).as("bytes held after %s", order).isZero();
            return body.isEmpty() ? "nothing" : container.status + (body.equals(expected) ? " whole" : " cut");
        }
    }

    private static final class Idle implements Work {
        @Override
        public String describe() {
            return "nothing";
        }

        @Override
        public Answer run(Deadline deadline) {
            return new Answer();
        }

        @Override
        public void release() {}
    }

    /** Every order, less the container's events after it has recycled the request. */
    private static void addOrders(List<Event> begun, Set<Event> left, List<List<Event>> orders) {
        if (left.isEmpty()) {
            orders.add(begun);
        }
        for (Event next : left) {
            Set<Event> rest = EnumSet.copyOf(left);
            rest.remove(next);
            if (RECYCLING.contains(next)) {
                rest.retainAll(OURS);
            }
            List<Event> longer = new ArrayList<>(begun);
            longer.add(next);
            addOrders(longer, rest, orders);
        }
    }

    /** The first to answer wins, unless writes fail by then. */
    private static String smallOutcome(List<Event> order) {
        Event first = order.stream()
                .filter(event -> event != Event.CLIENT_READS)
                .findFirst()
                .orElseThrow();
        return switch (first) {
            case WORKER_ANSWERS -> "200 whole";
            case TIMER_FIRES, CONTAINER_TIMEOUT -> "500 whole";
            case UNDEPLOY -> "503 whole";
            default -> "nothing";
        };
    }

    @ParameterizedTest
    @CsvSource({SMALL + ", true", LARGE + ", true", LARGE + ", false"})
    void everyOrderGivesAtMostOneAnswerAndLeavesNothing(int size, boolean isTomcat) throws InterruptedException {
        List<List<Event>> orders = new ArrayList<>();
        addOrders(List.of(), EnumSet.allOf(Event.class), orders);
        Set<String> outcomes = new HashSet<>();
        for (List<Event> order : orders) {
            Race race = new Race(size, isTomcat);
            boolean hasRun = false;
            for (Event event : order) {
                race.play(event);
                if (event == Event.WORKER_ANSWERS) {
                    hasRun = true;
                    race.awaitWorker();
                } else if (!hasRun && (OURS.contains(event) || RECYCLING.contains(event))) {
                    assertThat(await(race.started).isCancelled())
                            .as("stopped by %s in %s", event, order)
                            .isTrue();
                }
                if (event == Event.UNDEPLOY || (event == Event.TIMER_FIRES && !hasRun)) {
                    assertThat(race.container.isRecycled || race.container.completions.get() == 1)
                            .as("ended by %s in %s", event, order)
                            .isTrue();
                }
            }
            String outcome = race.outcome(order);
            outcomes.add(outcome);
            if (size == SMALL) {
                assertThat(outcome).as("%s", order).isEqualTo(smallOutcome(order));
            }
        }
        assertThat(outcomes).contains("nothing", "500 whole", "503 whole", size == SMALL ? "200 whole" : "200 cut");
    }

    @Test
    void aLargeAnswerEndsItsExchangeOnceTheClientHasTakenIt() throws InterruptedException {
        Race race = new Race(LARGE, true);
        race.play(Event.WORKER_ANSWERS);
        race.awaitWorker();
        for (int turn = 0; turn < 3; turn++) {
            assertThat(race.container.completions.get()).isZero();
            race.play(Event.CLIENT_READS);
        }
        assertThat(race.container.completions.get()).isOne();
        race.play(Event.UNDEPLOY);
        assertThat(race.outcome("an undisturbed transfer")).isEqualTo("200 whole");
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTAINER_ERROR", "CONTAINER_TIMEOUT", "CONTAINER_COMPLETES"})
    void anAnswerThatBeatsTheTimerButNotTheContainerIsFreed(Event event) throws InterruptedException {
        Race race = new Race(LARGE, true);
        race.beforeAnswer = () -> race.play(event);
        race.play(Event.WORKER_ANSWERS);
        assertThat(race.outcome(event)).isEqualTo(event == Event.CONTAINER_TIMEOUT ? "500 whole" : "nothing");
        race.play(Event.UNDEPLOY);
    }

    @Test
    void anAnswerIsSentThoughAnUndeployLeavesNoThreadToWaitForTheHost() throws InterruptedException {
        Race race = new Race(SMALL, true);
        race.exchange.borrowRequest(() -> {
            race.refusesErrands = true;
            race.play(Event.UNDEPLOY);
        });
        race.play(Event.WORKER_ANSWERS);
        assertThat(race.outcome("an undeploy during a question to the host")).isEqualTo("503 whole");
    }

    @Test
    void theSameHoldsWhenAllHappenAtOnce() throws InterruptedException {
        int lanes = 4;
        ExecutorService threads = Executors.newFixedThreadPool(lanes);
        try {
            for (int seed = 0; seed < 500; seed++) {
                Random random = new Random(seed);
                List<Event> events = new ArrayList<>(List.of(Event.values()));
                Collections.shuffle(events, random);
                Race race = new Race(random.nextBoolean() ? SMALL : LARGE, random.nextBoolean());
                // The worker wakes slowly, and would hardly ever be among the first without this start.
                if (random.nextBoolean()) {
                    race.play(Event.WORKER_ANSWERS);
                }
                CyclicBarrier together = new CyclicBarrier(lanes);
                List<Future<?>> played = new ArrayList<>();
                for (int lane = 0; lane < lanes; lane++) {
                    List<Event> share =
                            events.subList(lane * events.size() / lanes, (lane + 1) * events.size() / lanes);
                    played.add(threads.submit(() -> {
                        together.await();
                        share.forEach(race::play);
                        return null;
                    }));
                }
                played.forEach(AsyncExchangeRacesTest::await);
                race.outcome("seed " + seed + ": " + events);
            }
        } finally {
            threads.shutdown();
        }
    }
}
