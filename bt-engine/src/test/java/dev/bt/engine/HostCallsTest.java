package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bt.Scripts;
import dev.bt.annot.Builtin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exceptions, deadlines and context in calls into the host. */
@SuppressWarnings({"unused", "DoNotCallSuggester"})
public class HostCallsTest {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    public static final class Service {
        final Semaphore hanging = new Semaphore(0);
        final BlockingQueue<String> events = new LinkedBlockingQueue<>();

        public void fail() throws IOException {
            throw new IOException("disk full");
        }

        public String getBroken() {
            throw new IllegalStateException();
        }

        public String getStuck() {
            return fetch(true);
        }

        public String user() {
            return USER.get();
        }

        public void noteInterrupt() {
            events.add("flag " + Thread.currentThread().isInterrupted());
        }

        public List<String> stack() {
            return Stream.of(new Throwable().getStackTrace())
                    .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                    .toList();
        }

        public String fetch(boolean hangs) {
            try {
                if (hangs) {
                    hanging.release();
                    new CountDownLatch(1).await();
                }
            } catch (InterruptedException e) {
                events.add("interrupted");
                Thread.currentThread().interrupt();
            }
            return "fetched";
        }

        @Builtin(name = "explode", doc = "Throws.")
        public static void explode() {
            throw new ArithmeticException("boom");
        }
    }

    private final Service service = new Service();

    @AutoClose
    private final HostedScripts scripts = new HostedScripts(service);

    @Test
    void anExceptionCanBeCaught() {
        assertThat(scripts.output(
                        "try { host.fail() } catch e { print e }\ntry { host.broken } catch e { print e.type }"))
                .isEqualTo(
                        "{\"kind\":\"java\",\"type\":\"java.io.IOException\",\"message\":\"disk full\"}java.lang.IllegalStateException");
        assertThat(Scripts.script("try { explode() } catch e { print e.kind + e.message }")
                        .functions(Service.class)
                        .output())
                .isEqualTo("javaboom");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\nhost.fail()", "\ntry { host.fail() } catch e { throw e }"})
    void anUncaughtOneKeepsItsJavaStack(String source) {
        ScriptException failure = scripts.failure(source);
        assertThat(failure.line()).isEqualTo(2);
        assertThat(failure).cause().isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"host.fetch(true)", "for 50000 { host.fetch(false) }\nsleep(30)\nhost.fetch(true)", "host.stuck"
            })
    void aCancellationInterruptsTheCallAndNothingAfterIt(String calls) throws Exception {
        Script script = scripts.engine.compile(
                "fn main() {\ndefer { host.noteInterrupt() }\ntry { " + calls + " } catch e {}\nloop {}\n}\nmain()");
        Thread caller = new Thread(new FutureTask<>(script::run));
        caller.start();
        service.hanging.acquire();
        caller.interrupt();
        assertThat(service.events.take()).isEqualTo("interrupted");
        assertThat(service.events.take()).isEqualTo("flag false");
    }

    @Test
    void aHungCallEndsAtTheDeadline() {
        Script script = scripts.engine.compile("try { host.fetch(true) } catch e {}");
        assertThat(catchThrowableOfType(ScriptException.class, () -> script.run(Map.of(), Duration.ofMillis(100)))
                        .isTimeout())
                .isTrue();
    }

    @Test
    void contextFollowsTheScriptAndIsCleared() {
        HostContext user = () -> {
            String name = USER.get();
            return () -> {
                USER.set(name);
                return () -> service.events.add("cleared " + USER.get());
            };
        };
        try (Engine engine =
                Engine.builder().object("host", service).context(user).build()) {
            Script script = engine.compile("host.user()");
            service.events.clear();
            USER.set("ada");
            assertThat(script.run().value()).isEqualTo("ada");
            assertThat(service.events).containsExactly("cleared ada");
        } finally {
            USER.remove();
        }
    }

    @Test
    void aJavaStackTraceShowsTheScriptsFileAndLines(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("cart.bt"), "a = 1 + 2\nfn where() {\n\n  host.stack()\n}\nb = a * 2\nwhere()");
        assertThat(((List<?>) scripts.engine.load(file).run().value()).stream().map(String::valueOf))
                .containsSubsequence("cart.bt:4", "cart.bt:7");
    }

    @Test
    void anApplicationsSettingFallsBackOnTheEnvironment() {
        assertThat(Scripts.script("print [BT.setting('CITY'), BT.setting('nope', 1)]")
                        .env("CITY", "Lyon")
                        .output())
                .isEqualTo("[\"Lyon\",1]");
    }
}
