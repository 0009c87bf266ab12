package dev.bt.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;

/** Strings that share a buffer stay the immutable values that they seem to be. */
class GrowingTextTest {
    private static final String LONG = "s = '.'.repeat(300); s += '.'\nfn tail(t) { t.slice(301) + ':' + t.len() }\n";

    @Test
    void twoContinuationsOfOneStringStayApart() {
        assertThat(Scripts.output(LONG + "a = s + 'a'; b = s + 'b'; a += '<' + 1 + '😀'; print [s, a, b].map(tail)"))
                .isEqualTo("[\":301\",\"a<1😀:305\",\"b:302\"]");
    }

    @Test
    void aPieceMayItselfAppendToTheSameString() {
        assertThat(Scripts.output(
                        LONG + "fn f() { other = s + 'x'; 1 }\ns += '<' + f() + '>'; print [s, other].map(tail)"))
                .isEqualTo("[\"<1>:304\",\"x:302\"]");
    }

    @Test
    void anAbandonedAppendLeavesNoTrace() {
        assertThat(Scripts.output(
                        LONG + "fn f() { throw 1 }\ntry { s += '<' + f() } catch e {}\ns += '!' + 2; print tail(s)"))
                .isEqualTo("!2:303");
    }
}
