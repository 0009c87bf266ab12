package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.SimpleBindings;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class Jsr223Test {
    @AutoClose
    private final ScriptEngine engine = new ScriptEngineManager().getEngineByName("bt");

    private javax.script.ScriptException failureOf(String source) {
        return catchThrowableOfType(javax.script.ScriptException.class, () -> engine.eval(source));
    }

    @Test
    void bindingsGoInAndChangedDataComesBack() throws Exception {
        engine.put("n", 20);
        engine.eval("m = n * 2\nfn f() {}\nring = []\nring.push(ring)\n0");
        assertThat(engine.eval(new StringReader("m + 2"))).isEqualTo(42L);
        assertThat(engine.get("n")).isEqualTo(20);
        assertThat(engine.get("f")).isNull();
    }

    @Test
    void aCompiledScriptRunsWithAnyBindingsAndPrintsToTheContext() throws Exception {
        StringWriter output = new StringWriter();
        engine.getContext().setWriter(output);
        CompiledScript script = ((Compilable) engine)
                .compile(engine.getFactory().getProgram(engine.getFactory().getOutputStatement("it's\n"), "n"));
        assertThat(script.eval(new SimpleBindings(new HashMap<>(Map.of("n", 1)))))
                .isEqualTo(1L);
        assertThat(script.eval(new SimpleBindings(new HashMap<>(Map.of("n", "two")))))
                .isEqualTo("two");
        assertThat(output).hasToString("it's\nit's\n");
    }

    @Test
    void aBoundObjectCanBeCalledAndRead() throws Exception {
        engine.put("shop", new JavaViewsTest.Shop());
        engine.put("order", new JavaViewsTest.Order());
        assertThat(engine.eval("shop.order().customer.orders[0].total + order.total"))
                .isEqualTo(new BigDecimal("39.80"));
        assertThat(engine.eval("shop.close(order)\norder.open")).isEqualTo(false);
        assertThat(failureOf("shop.getClass()")).hasMessageContaining("no method 'getClass'");
    }

    @Test
    void anExceptionCanBeCaughtAndAHungCallEnds() throws Exception {
        engine.put("service", new HostCallsTest.Service());
        assertThat(engine.eval("try { service.fail() } catch e { e.message }")).isEqualTo("disk full");
        engine.put("dev.bt.timeout", Duration.ofMillis(100));
        assertThat(failureOf("service.fetch(true)")).hasMessageContaining("exceeds 100 milliseconds");
    }

    @Test
    void aFailureHasItsFileAndLine() {
        engine.put(ScriptEngine.FILENAME, "rules.bt");
        for (String source : List.of("\nx = )", "\nthrow 'no'")) {
            assertThat(failureOf(source).getFileName()).isEqualTo("rules.bt");
            assertThat(failureOf(source).getLineNumber()).isEqualTo(2);
        }
    }
}
