package dev.bt.internal.lib.regex;

import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Its texts are so long that a search in quadratic time would outlast the patience of {@link Scripts}. */
class RegexCostTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " in ", textBlock = """
            ^(a|aa)+$ in a
            ^(é|éé)+$ in é
            ^(😀|😀😀)+$ in 😀
            (a*)*[bc] in a
            (a*b*)*[cd] in a
            (a+)+$ in a
            ^(\\w+\\s?)*$ in a
            ^a*a*a*a*a*a*$ in a
            ^(.*?,){5}[xy] in ,
            ^((a{1,2}){1,2}){2,}$ in a
            (a{2,}){2,}[bc] in a
            (a|b)*[cd] in ab
            \\s+$ in ' '
            x|\\s+$ in ' '
            \\s*, in ' '
            é? +[xy] in ' '
            (\\s+)(a|b)+$ in ' '
            """)
    void aSearchThatFailsTakesLinearTime(String pattern, String unit) {
        assertThat(output("print (/" + pattern + "/).test('" + unit + "'.repeat(500000) + '!')"))
                .isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a*b|a", "a(.*z)?", "(a*c*)*b|a"})
    void allMatchesTogetherTakeLinearTime(String pattern) {
        assertThat(output("print (/" + pattern + "/).match('a'.repeat(500000)).len()"))
                .isEqualTo("500000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "''.contains(regex('(|)'.repeat(60) + 'a*\\\\b'))",
                "'a'.repeat(59).contains(/^(a?){60}a{60}/)",
                "'a'.repeat(99).contains(regex('^' + 'a?'.repeat(100) + 'a'.repeat(100) + '|[bc]'))",
                "('a'.repeat(200) + '!').contains(/^((a{1,10}){1,10}){1,10}$/)"
            })
    void anAmbiguousPatternTakesNoExponentialTime(String search) {
        assertThat(output("print " + search)).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'ab'", "'aé'"})
    void aRepeatedGroupMatchesAMegabyte(String unit) {
        assertThat(output("s = " + unit + ".repeat(500000)\n"
                        + "print [/(a|b|é)*/, /^(a|b|é|ab)*?$/, /((a|.){1000}){1000}/].map(r -> s.match(r)[0].len())"))
                .isEqualTo("[1000000,1000000,1000000]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'a'.repeat(1000000).match(/a{100000}[bc]/)",
                "'a'.repeat(300000).match(/(a|b){100000}[bc]/)",
                "'a'.repeat(1000000).match(/^(((){100000}){100000}){100000}$/)"
            })
    void theDeadlineStopsOneLongMatch(String script) {
        assertThat(Scripts.script(script).inRequest(200).failure()).contains("exceeds 200 milliseconds");
    }

    @Test
    void aPatternMeansTheSameAfterItIsCompiled() {
        assertThat(output("""
                r = /^(\\w+)(?:-(\\d{2,3}))?$/i
                fn probe() { ['ab-12', 'AB', 'a-1'].map(s -> s.match(r)) }
                before = json(probe())
                for 10000 { probe() }
                print [json(probe()) == before, 'é中-١٢'.match(r), before]
                """)).startsWith("[true,[\"é中-١٢\",\"é中\",\"١٢\"]").contains("ab-12");
    }

    @Test
    void aListOfManyThousandWordsIsOnePattern() {
        String words = IntStream.range(0, 50_000).mapToObj(i -> "w" + 7 * i).collect(Collectors.joining("|"));
        assertThat(Regex.of("\\b(?:" + words + ")\\b", "i")
                        .match("w8 W14 w349993 é w350000 ".repeat(20_000))
                        .size())
                .isEqualTo(40_000);
    }

    @Test
    void theCacheReusesPatternsAndStaysBounded() {
        String padding = "x".repeat(1000);
        int fitting = (int) (RegexCache.MOST_BYTES / new Regex(padding, "").estimatedBytes());
        Set<Regex> made = Collections.newSetFromMap(new IdentityHashMap<>());
        int flood = 3 * fitting;
        for (int i = 0; i < 2 * flood; i++) {
            made.add(Regex.of(padding + i % flood, ""));
        }
        assertThat(made).hasSizeGreaterThanOrEqualTo(2 * flood - fitting);
        assertThat(Regex.of("kept", "i")).isSameAs(Regex.of("kept", "i")).isNotEqualTo(Regex.of("kept", ""));
    }
}
