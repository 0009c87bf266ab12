package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.engine.Engine;
import dev.bt.engine.Script;
import dev.bt.engine.ScriptException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class CancellationTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "after(0, fn() { loop { } })",
                "set_interval(fn() { 1 }, 600000)",
                "for 3 { spawn(fn() { defer { yield() }; loop { try { yield() } catch e { 0 } } }) }",
                "spawn(fn() { resume(spawn(fn() { loop { } })) }); loop { try { vwait() } catch e { 0 } }",
                "spawn(fn() { subscribe('none').next() })",
                "await(deftask(fn() { sleep(600000) }))",
                "task_race([task(fn() { sleep(600000) })])",
                "for v in stream(fn() { loop { yield(1) } }) { 0 }"
            })
    void noWaitOrCallbackSwallowsATimeout(String source) {
        try (Engine engine = Engine.builder().functions(TimeControl.class).build()) {
            Script script = engine.compile("expire_in(200)\n" + source);
            assertThatThrownBy(() -> script.run(Map.of(), Duration.ofMinutes(10)))
                    .isInstanceOf(ScriptException.class)
                    .hasMessageContaining("600000 milliseconds");
            assertThat(engine.compile("t = BT.stats(); t.task.coroutine.active + t.timer.active")
                            .run()
                            .value())
                    .isEqualTo(0L);
        }
    }
}
