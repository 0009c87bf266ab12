package dev.bt.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineTest {
    record Item(String name, int count) {}

    @AutoClose
    private final Engine engine = Engine.builder().build();

    private ScriptException failureOf(Runnable call) {
        return catchThrowableOfType(ScriptException.class, call::run);
    }

    @Test
    void aFailureHoldsNoPassword() {
        for (String script : List.of("throw 'mysql://a:hunter2@db'", "'mysql://a:hunter2@db' )")) {
            ScriptException failure = failureOf(() -> engine.compile(script).run());
            assertThat(failure.getMessage() + failure.reason())
                    .contains("a:***@db")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void givesTheValueAndTheOutput() {
        assertThat(engine.compile("print 'é'\n'Hello, ' + name").run(Map.of("name", "Ada")))
                .isEqualTo(new Result("Hello, Ada", "é"));
        assertThat(engine.compile("exit('bye')\n1").run()).isEqualTo(new Result("bye", "bye"));
    }

    @Test
    void rendersATemplate() {
        assertThat(engine.compile("# TPL\nDear ${name}")
                        .run(Map.of("name", "Ada"))
                        .output())
                .isEqualTo("Dear Ada");
    }

    @Test
    void copiesPlainDataBothWays() {
        Object data = Arrays.asList(new Item("pen", 2), new int[] {1}, 0.1f, DayOfWeek.MONDAY, null, true);
        assertThat(engine.compile("return data").run(Map.of("data", data)).value())
                .isEqualTo(Arrays.asList(Map.of("name", "pen", "count", 2L), List.of(1L), 0.1, "MONDAY", null, true));
    }

    @Test
    void anInstanceGivesOnlyItsPublicFields() {
        assertThat(engine.compile("class A {\npub x: 1\ny: 2\npub new() { this }\n}\nA::new()")
                        .run()
                        .value())
                .isEqualTo(Map.of("x", 1L));
    }

    @Test
    void refusesWhatIsNotPlainData() {
        Script script = engine.compile("a = [1]\na[0] = a\nreturn a");
        List<Object> cyclic = new ArrayList<>();
        cyclic.add(cyclic);
        assertThat(failureOf(() -> engine.compile("print x[0]").run(Map.of("x", List.of(Thread.currentThread())))))
                .hasMessageContaining("scripts cannot have a "
                        + Thread.currentThread().getClass().getName());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> script.run(Map.of("x", cyclic)))
                .withMessageContaining("cyclic");
        assertThat(failureOf(script::run)).hasMessageContaining("cyclic");
    }

    @Test
    void concurrentRunsShareNoGlobals() {
        Script script = engine.compile(
                "seen = has_env('total')\ntotal = 0\nfor i in 1..1000 { total += n }\nseen ? -1 : total");
        assertThat(LongStream.range(0, 50)
                        .parallel()
                        .mapToObj(n -> script.run(Map.of("n", n)).value()))
                .isEqualTo(LongStream.range(0, 50).mapToObj(n -> n * 1000).toList());
    }

    @Test
    void failuresHaveAPlace() {
        ScriptException syntax = failureOf(() -> engine.compile("a = 1\nb = )"));
        assertThat(syntax.file()).isEqualTo("script");
        assertThat(syntax.line()).isEqualTo(2);
        ScriptException thrown = failureOf(engine.compile("\n\nthrow 'no'")::run);
        assertThat(thrown.line()).isEqualTo(3);
        assertThat(thrown.reason()).contains("no");
        assertThat(thrown.isTimeout()).isFalse();
        assertThat(failureOf(() -> engine.load(Path.of("absent.bt"))))
                .hasMessage("cannot read absent.bt: no such file");
    }

    @Test
    void aTimeoutCannotBeCaught() {
        Script endless = engine.compile("loop { try { loop {} } catch e {} }");
        assertThat(failureOf(() -> endless.run(Map.of(), Duration.ofMillis(30))).isTimeout())
                .isTrue();
    }

    @Test
    void anInterruptCancelsTheRunAndIsKept() {
        Script endless = engine.compile("loop {}");
        Thread.currentThread().interrupt();
        ScriptException failure = failureOf(endless::run);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure).hasMessageContaining("interrupted");
    }

    @Test
    void aLoadedFileFollowsItsEdits(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("part.bt"), "40");
        Script script = engine.load(Files.writeString(folder.resolve("a.bt"), "include('part.bt') + 1"));
        assertThat(script.run().value()).isEqualTo(41L);
        Files.writeString(folder.resolve("a.bt"), "include('part.bt') + 2");
        assertThat(script.run().value()).isEqualTo(42L);
    }

    @Test
    void appliesItsConfiguration(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("part.bt"), "echo BT.env('CITY')");
        ByteArrayOutputStream console = new ByteArrayOutputStream();
        try (Engine configured = Engine.builder()
                .root(folder)
                .environment(Map.of("CITY", "Lyon"))
                .console(new PrintStream(console, true, UTF_8))
                .setting("BT_PERMISSION_DENY", "fs")
                .build()) {
            configured.compile("include('part.bt')").run();
            assertThat(console.toString(UTF_8)).isEqualTo("Lyon\n");
            assertThat(failureOf(configured.compile("fs('part.bt').read()")::run))
                    .hasMessageContaining("'fs' is denied");
        }
    }

    @Test
    void aBadSettingStopsTheBuild() {
        assertThatIllegalArgumentException()
                .isThrownBy(Engine.builder().setting("BT_IO_TIMEOUT_MS", "soon")::build)
                .withMessageContaining("BT_IO_TIMEOUT_MS");
    }

    @Test
    void aSettingThatOnlyTheReferenceRuntimeNeedsIsAccepted() {
        try (Engine moved = Engine.builder().setting("BT_WEB_WORKERS", "8").build()) {
            assertThat(moved.compile("1").run().value()).isEqualTo(1L);
        }
    }

    @Test
    void aClosedEngineRunsNothing() {
        Script script = engine.compile("1");
        engine.close();
        assertThatIllegalStateException().isThrownBy(script::run).withMessage("the engine is closed");
    }
}
