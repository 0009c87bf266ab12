package dev.bt.internal.lib.regex.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.regex.parse.PatternParser;
import dev.bt.internal.lib.regex.sets.Alphabet;
import dev.bt.internal.lib.regex.steps.StepGraph;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class PatternClassTest {
    private static StepGraph graph(String pattern) {
        return StepGraph.of(new PatternParser(pattern, "", Alphabet.UNICODE).root());
    }

    @Test
    void aClassUnloadsWithItsPattern() {
        WeakReference<Class<?>> generated =
                new WeakReference<>(PatternClass.compile(graph("(\\w+|x)+@")).getClass());
        System.gc();
        assertThat(generated.get()).isNull();
    }

    @Test
    void aMethodThatHotSpotWouldNotCompileIsNotMade() {
        assertThat(PatternClass.compile(graph("\\w".repeat(100)))).isNotNull();
        assertThat(PatternClass.compile(graph("\\w".repeat(300)))).isNull();
        assertThat(PatternClass.compile(graph("(?:".repeat(120) + "\\w*?\\w".repeat(100) + "){1,2}".repeat(120))))
                .isNull();
    }

    @Test
    void countsAreNotSpelledOut() {
        assertThat(PatternClass.compile(graph("((a|bc){100000}d){2,100000}"))).isNotNull();
    }
}
