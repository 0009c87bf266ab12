package dev.bt.internal.lib.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.value.Thrown;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Checks the translation, both libraries and the skipping of hopeless positions against a plain JDK search. */
class RandomPatternsTest {
    private static final List<String> CLASSES =
            List.of("a", "b", "c", "é", " ", ".", "[ab]", "[^a]", "\\w", "\\s", "[a-cé]", "😀", "ab", "[^😀 ]");
    private static final List<String> ASSERTIONS = List.of("^", "\\z", "\\b", "\\B", "(?m:$)");
    private static final List<String> QUANTIFIERS =
            List.of("", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}");

    /** More distinct characters than there are symbols. No text holds them. */
    private static final String MANY_CHARACTERS =
            new String(IntStream.range(0x100, 0x200).toArray(), 0, 0x100);

    @Property(tries = 2000, seed = "11")
    void findsWhatAPlainSearchFinds(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = alternatives(random, 2);
        Regex regex = new Regex(random.nextInt(8) == 0 ? pattern + "|" + MANY_CHARACTERS : pattern, "");
        for (String letters : List.of("aab c\n", "aab cé\n", "ab é😀")) {
            StringBuilder built = new StringBuilder();
            int[] choice = letters.codePoints().toArray();
            random.ints(random.nextInt(16), 0, choice.length).forEach(i -> built.appendCodePoint(choice[i]));
            String text = built.toString();
            assertThat(found(regex.in(text))).as("/%s/ in '%s'", pattern, text).isEqualTo(expected(pattern, text));
            assertThat(regex.in(text, Anchor.AT_END).next())
                    .as("/%s/ ends '%s'", pattern, text)
                    .isEqualTo(!expected("(?:" + pattern + ")\\z", text).isEmpty());
        }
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
        for (String text : List.of("ab1", "aé1")) {
            assertThat(regex.match(text).toArray()).allMatch(match -> text.contains((String) match));
        }
    }

    private static List<String> found(Matches matches) {
        List<String> found = new ArrayList<>();
        while (matches.next()) {
            String first = matches.groupCount() == 0 ? null : matches.group(1);
            assertThat(matches.whole()).contains(first == null ? "" : first);
            found.add(matches.start + "-" + matches.end);
        }
        return found;
    }

    private static List<String> expected(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNIX_LINES)
                .matcher(text)
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        List<String> found = new ArrayList<>();
        int lastEnd = -1;
        int at = 0;
        while (at <= text.length()) {
            boolean matches = matcher.region(at, text.length()).lookingAt() && matcher.end() != lastEnd;
            if (matches) {
                lastEnd = matcher.end();
                found.add(at + "-" + lastEnd);
            }
            at = matches && lastEnd > at ? lastEnd : at == text.length() ? at + 1 : text.offsetByCodePoints(at, 1);
        }
        return found;
    }

    private static String alternatives(Random random, int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
            int kind = random.nextInt(10);
            if (kind == 0) {
                pattern.append(pick(random, ASSERTIONS));
            } else if (kind == 1 && depth > 0) {
                pattern.append('(').append(alternatives(random, depth - 1)).append(random.nextBoolean() ? ")" : ")?");
            } else if (kind == 2 && depth > 0) {
                // Libraries differ on a repeated group that can match nothing, so this one cannot.
                pattern.append("((?:")
                        .append(alternatives(random, depth - 1))
                        .append(')')
                        .append(pick(random, CLASSES))
                        .append(')')
                        .append(pick(random, QUANTIFIERS));
            } else {
                pattern.append(pick(random, CLASSES)).append(pick(random, QUANTIFIERS));
            }
        }
        return random.nextInt(5) == 0 ? pattern + "|" + alternatives(random, depth) : pattern.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
