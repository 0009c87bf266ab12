package dev.bt.internal.lib.regex;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.Scripts;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
    static Stream<Arguments> dialect() {
        return Stream.of(
                row("(?i)ß", "SS ss ẞ", "ẞ"),
                row("(?i)k", "K\u212a", "K", "\u212a"),
                row("(?i)\u212a", "kK", "k", "K"),
                row("(?i)i", "İıI", "I"),
                row("(?i)[^a]", "aAb", "b"),
                row("(?i)\\W", "kK-", "-"),
                row("(?i)σ+", "Σσς", "Σσς"),
                row("(?i:a)b|c", "Ab AB C", "Ab"),
                row("a(?i)b|c", "aB C", "aB", "C"),
                row(".", "\r\n\u2028😀", "\r", "\u2028", "😀"),
                row("a$", "a\n"),
                row("(?m)^", "a\n", "", ""),
                row("(?m)^.$", "a\r\nb", "b"),
                row("(?mR)^.$", "a\r\nb\rc", "a", "b", "c"),
                row("\\w+", "m² e\u0301\u200d", "m", "e\u0301\u200d"),
                row("m\\b", "m²", "m"),
                row("\\Bb", "éb b", "b"),
                row("\\s", "\u0085\u200b\u000b\u001c", "\u0085", "\u000b"),
                row("(?-u)\\w+", "aéb", "a", "b"),
                row("\\<\\w|\\w\\>", "abc def", "a", "c", "d", "f"),
                row("\\b{start}.", "ab é", "a", "é"),
                row("\\pL\\PL", "é1", "é1"),
                row("\\p{Script=Han}\\p{ upper case_letter }", "中A", "中A"),
                row("\\p{Greek}\\p{Emoji}\\p{Alphabetic}", "α😀a", "α😀a"),
                row("\\p{sc!=Latin}", "a1", "1"),
                row(
                        "\\x41\\u0042\\U00000043\\x{1F600}\\u{e9}\\v\\a\\ \\/",
                        "ABC😀é\u000b\u0007 /",
                        "ABC😀é\u000b\u0007 /"),
                row("[]a-]+", "]a-b", "]a-"),
                row("[a[0-9]]+", "a1[", "a1"),
                row("[a-z&&[^aeiou]]+", "bread", "br", "d"),
                row("[\\w--\\d]+", "a1é", "a", "é"),
                row("[a-c~~b-d]", "abcd", "a", "d"),
                row("[[:^alpha:][:upper:]]+", "aé1B", "é1B"),
                row("[:alpha:]+", "b:pal", ":pal"),
                row("a++a", "aaa", "aaa"),
                row("a{2}?", "a"),
                row("a{1,2}{2}", "aaaaa", "aaaa"),
                row("(?U)a+", "aa", "a", "a"),
                row("(?U)a+?", "aa", "aa"),
                row("(?x) a b # comment\n [c d] \\ ", "abd ", "abd "),
                row("^*a\\b+}]", "a}]", "a}]"),
                row("é*", "ab", "", "", ""),
                row("|a", "😀", "", ""));
    }

    private static Arguments row(String pattern, String text, String... matches) {
        return Arguments.of(pattern, text, List.of(matches));
    }

    @ParameterizedTest
    @MethodSource("dialect")
    void patternsMeanWhatTheDialectSays(String pattern, String text, List<String> matches) {
        assertThat(Regex.of(pattern, "").match(text).toArray()).containsExactlyElementsOf(matches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                ")",
                "[",
                "[]",
                "[^]",
                "[z-a]",
                "[\\w-.]",
                "[\\b]",
                "*",
                "a|+",
                "{{x}}",
                "a{,3}",
                "a{2,1}",
                "a{999999}",
                "\\",
                "\\1",
                "\\h",
                "\\Z",
                "\\é",
                "\\ud800",
                "\\x{110000}",
                "\\x{}",
                "\\xg0",
                "\\p{Nope}",
                "\\p{é}",
                "\\p{}",
                "(?=a)",
                "(?<!a)",
                "(?>a)",
                "(?#a)",
                "(?<n>a)(?<n>b)",
                "(?<1>a)"
            })
    void anInvalidPatternIsThrown(String pattern) {
        assertThatThrownBy(() -> Regex.of(pattern, ""))
                .isInstanceOf(Thrown.class)
                .hasMessageStartingWith("invalid regex");
    }

    @Test
    void anInvalidLiteralStopsItsFileFromRunning() {
        Scripts.Ended ended = Scripts.script("print 'ran'\nx = /a{,2}/").run();
        assertThat(ended.output()).isEmpty();
        assertThat(ended.error()).contains("main.bt:2", "invalid regex");
    }

    @Test
    void deepNestingIsRefused() {
        assertThat(failure("regex('('.repeat(100000))")).contains("nests more than");
        assertThat(failure("regex('['.repeat(100000))")).contains("nests more than");
    }

    @Test
    void everySearchingMethodTakesARegex() {
        assertThat(output("""
                s = 'é a12 b34'
                print [s.contains(/\\d/), s.index_of(/\\d+/), s.last_index_of(/\\d+/), s.split(/\\s+/)]
                print [s.starts_with(/a|é/), s.starts_with(/a/), s.ends_with(/3|34/), s.ends_with(/12/), 'ab'.split(regex())]
                """)).isEqualTo("[true,3,7,[\"é\",\"a12\",\"b34\"]][true,false,true,false,[\"a\",\"b\"]]");
    }

    @Test
    void everyFormOfReplaceTakesAFunction() {
        assertThat(output("""
                f = (hit, at) -> hit + at
                print ['😀aa'.replace('a', f), '😀aa'.replace_all('a', f), '😀aa'.replace_all(/a/, f), (/a/g).replace('😀aa', f)].join(' ')
                print 'a1'.replace(/\\d/, type)
                """)).isEqualTo("😀a1a 😀a1a2 😀a1a2 😀a1a2aString");
    }

    @Test
    void aGroupsNumberEndsAtItsLastDigitAndItsNameAtItsLastLetter() {
        assertThat(output("print 'homeCity'.replace(/([a-z])([A-Z])/, '$1_$2')"))
                .isEqualTo("home_City");
        assertThat(output("print '20'.replace(/(?<n1>\\d+)/, '$1px $0em $n1 ${n1}x $')"))
                .isEqualTo("20px 20em 20 20x $");
    }

    @Test
    void aDollarSignThatCannotMeanAGroupStaysText() {
        assertThat(output("print 'Pay X'.replace(/X/, '$5.99 in $USD to ${shop}, not $0')"))
                .isEqualTo("Pay $5.99 in $USD to ${shop}, not X");
        assertThat(output("print '20'.replace(/(?<size>\\d+)/, '$sizepx ${} [$2]')"))
                .isEqualTo("$sizepx ${} []");
    }

    @Test
    void aCallbackMayUseTheSameRegex() {
        assertThat(output("r = /(é|b)+/g\nprint 'éb-bé'.replace(r, hit -> hit.match(r).len() + hit)"))
                .isEqualTo("1éb-1bé");
        assertThat(output("r = /(\\d)x/g\nprint '1x 2x'.replace(r, (hit, d) -> ('- - 9x' + d).match(r)[0] + d)"))
                .isEqualTo("9x1 9x2");
    }

    @Test
    void aPatternMayTellHundredsOfCharactersApart() {
        List<String> words = IntStream.range(0x4e00, 0x5000)
                .mapToObj(c -> Character.toString(c) + "😀")
                .toList();
        Regex listed = Regex.of("(" + String.join("|", words) + ")\\d", "");
        assertThat(SearchMethods.matchAll("\u4ffe😀 \u5000😀1 😀\u4fff😀2", listed))
                .extracting(Values::text)
                .isEqualTo("[[\"\u4fff😀2\",\"\u4fff😀\"]]");
    }

    @Test
    void patternsTakeTurnsOnOneLongText() {
        assertThat(output("""
                s = 'é ü 中 😀 '.repeat(100)
                for 2 { print [/é/, /[éü]/, /\\w/, /\\S/, /./, /\\p{Han} /, /x/].map(r -> r.match(s).len()) }
                """)).isEqualTo("[100,200,300,400,800,100,0]".repeat(2));
    }

    @Test
    void matchAllGivesGroups() {
        assertThat(output("print 'é=1 b'.match_all(/(\\w)(=\\d)?/)"))
                .isEqualTo("[[\"é=1\",\"é\",\"=1\"],[\"b\",\"b\",null]]");
    }

    @Test
    void aLoopWithoutABoundTakesNoEmptyRoundAfterAnother() {
        assertThat(
                        output(
                                "print ['aa'.match(/(a*)*/), 'aa'.match(/(a*b*)*/), 'b'.match(/(a*)*/), 'ab'.match(/(a||b)*/), 'aa'.match(/(a*){2}/)]"))
                .isEqualTo("[[\"aa\",\"aa\"],[\"aa\",\"aa\"],[\"\",\"\"],[\"ab\",\"b\"],[\"aa\",\"\"]]");
    }

    @Property(tries = 2000, seed = "12")
    void anySourceIsEitherRefusedOrUsable(@ForAll long seed) {
        Random random = new Random(seed);
        String symbols = "()[]{}|*+?^$\\.-&~:,<>aibxpP12é";
        StringBuilder source = new StringBuilder();
        random.ints(random.nextInt(8), 0, symbols.length()).forEach(i -> source.append(symbols.charAt(i)));
        Regex regex;
        try {
            regex = new Regex(source.toString(), "");
        } catch (Thrown refused) {
            assertThat(refused).hasMessageStartingWith("invalid regex /");
            return;
        }
        for (String text : List.of("ab1", "aé1", "\udc00a\ud800")) {
            assertThat(regex.match(text).toArray()).allMatch(match -> text.contains((String) match));
        }
    }
}
