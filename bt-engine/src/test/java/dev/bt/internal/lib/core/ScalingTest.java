package dev.bt.internal.lib.core;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each script takes well under a second. In quadratic time it would take minutes, and {@link Scripts} would give up.
 */
class ScalingTest {
    /** 2^17 distinct strings with one hash code. */
    private static final String COLLIDING = """
            keys = ['']
            for 17 { keys = keys.flat_map(k -> [k + 'Aa', k + 'BB']) }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"ab", "a中", "a😀"})
    void positionsInSeveralLongStrings(String unit) {
        assertThat(output("""
                texts = [1, 2, 3, 4, 5].map(n -> '%s'.repeat(400000) + n)
                hits = 0
                for i in 400000 {
                    s = texts[i %% 5]
                    if s.char_at(2 * i) == 'a' && s.slice(2 * i, 2 * i + 1) == s.substr(-s.len(), 1) && s.last_index_of('a') == 799998 { hits++ }
                }
                print hits
                """.replace("%%", "%").replace("%s", unit))).isEqualTo("400000");
    }

    @Test
    void askingAGrowingStringAboutItsEnd() {
        assertThat(output("""
                s = ''
                while s.len() < 4000000 {
                    s += 'some text😀'
                    assert(s.ends_with('t😀') && s.starts_with('some') && s.slice(-1) == s.char_at(9))
                }
                print s.len()
                """)).isEqualTo("4000000");
    }

    @Test
    void anArrayAsAQueueFromEitherEnd() {
        assertThat(output("""
                q = []
                for i in 1000000 { q.unshift(i) }
                for 1000000 { q.push(q.shift()) }
                while q.len() > 1 { q.shift() }
                print q
                """)).isEqualTo("[0]");
    }

    @Test
    void aLargeObjectIsFilledCopiedAndEmptied() {
        assertThat(output("""
                o = {}
                for i in 200000 { o['k' + i] = i }
                print [json(o).parse_json().clone().filter(n -> n % 2 == 0).len(), o.omit(o.keys()).len()]
                for i in 200000 { o.delete('k' + i) }
                print o
                """)).isEqualTo("[100000,0]{}");
    }

    @Test
    void collidingKeys() {
        assertThat(output(COLLIDING + """
                document = '{' + keys.map(k -> json(k) + ':1').join() + '}'
                print [document.parse_json().len(), keys.concat(keys).unique().len(), keys.group_by(k -> k).len()]
                """)).isEqualTo("[131072,131072,131072]");
    }

    @Test
    void collidingNumbers() {
        assertThat(output("""
                numbers = []
                for i in 200000 { numbers.push(i * 4294967297) }
                print [numbers.unique().len(), numbers.group_by(n -> n).len()]
                """)).isEqualTo("[200000,200000]");
    }

    @Test
    void aLongTextThatNearlyOccursEverywhere() {
        assertThat(output("""
                text = 'a'.repeat(4000000)
                half = 'a'.repeat(1000000)
                print [text.index_of(half + 'b' + half), text.last_index_of(half + 'b' + half)]
                """)).isEqualTo("[-1,-1]");
    }

    @Test
    void caseMappingThatGrowsOrNeedsContext() {
        assertThat(output("print ['ß'.repeat(2000000).to_uppercase().len(), 'Σİ'.repeat(500000).to_lowercase().len()]"))
                .isEqualTo("[4000000,1500000]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "é"})
    void regexesOverMegabytes(String letter) {
        assertThat(output("letter = '" + letter + "'\n" + """
                text = (letter + ' ').repeat(500000)
                print text.replace(/(\\w) /g, (hit, first, at) -> at % 2).len()
                for 200000 { assert(regex('\\\\w').test(text)) }
                print (' '.repeat(1000000) + letter).contains(/\\s+$/)
                """)).isEqualTo("500000false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'ab'.repeat(9223372036854775807)",
                "'a'.pad_start(9223372036854775807)",
                "n.to_fixed(99999999999)",
                "n.to_exponential(99999999999)",
                "'a'.repeat(20000).split('').join('b'.repeat(20000))"
            })
    void aHugeResultIsRefusedBeforeItIsMade(String expression) {
        assertThat(failure("n = 1.5\nx = " + expression)).contains("A String may hold at most");
    }

    @ParameterizedTest
    @ValueSource(strings = {"json(vast)", "vast.clone()", "vast.flat(100)", "[vast, vast].join()"})
    void aSmallValueThatUnfoldsVastlyIsStoppedInARequest(String expression) {
        assertThat(Scripts.script("vast = []\nfor 60 { vast = [vast, vast] }\nx = " + expression)
                        .inRequest(150)
                        .failure())
                .containsAnyOf("exceeds 150 milliseconds", "at most");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s = ''; for 1000000 { s = `${s}<${x}>` }",
                "o = {s: ''}; for 1000000 { o.s = `${o.s}<${x}>` }; s = o.s",
                "fn add(s) { `${s}<${x}>` }; s = ''; for 1000000 { s = add(s) }",
                "s = ''; for 1000000 { s = html`${s}<${x}>` }"
            })
    void aTemplateThatExtendsItsOwnText(String loop) {
        assertThat(output("x = 'section'; " + loop + "; print s == '<section>'.repeat(1000000)"))
                .isEqualTo("true");
    }
}
