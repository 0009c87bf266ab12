package dev.bt.internal.lib.regex.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.regex.parse.PatternParser;
import dev.bt.internal.lib.regex.sets.Alphabet;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Checks compiled code, the interpreter and the change from one to the other against the JDK's matcher. */
class RandomPatternsTest {
    private static final List<String> CLASSES = List.of(
            "a", "a", "b", "c", "é", " ", ".", "[ab]", "[^a]", "\\w", "\\s", "\\W", "[a-cé]", "😀", "ab", "aab",
            "[^😀 ]", "(?i:B)", "(?i:É)", "(?s:.)");
    private static final List<String> ASSERTIONS = List.of("^", "\\z", "\\b", "\\B", "(?m:$)");
    private static final List<String> QUANTIFIERS = List.of(
            "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}", "{0,3}", "{0}", "{1,3}?", "{2,}?");
    private static final List<String> LETTERS = List.of("aab", "aab c\n", "aaBb cÉé\n", "ab é😀");

    @Property(tries = 3000, seed = "11")
    void everyWayOfMatchingFindsTheMatchesAndGroupsThatTheJdkFinds(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = alternatives(random, 2, false);
        Pattern oracle = oracle(pattern);
        List<SearchPlan> plans = List.of(plan(pattern, false), plan(pattern, true));
        for (String letters : LETTERS) {
            String text = text(random, letters, 16);
            List<List<Integer>> expected = all(text, from -> first(oracle, text, from));
            for (SearchPlan plan : plans) {
                for (long allowance : new long[] {Long.MAX_VALUE, random.nextInt(20), -1}) {
                    TextSearch search = new TextSearch(plan, text, true, allowance);
                    assertThat(all(text, from -> first(search, from)))
                            .as("/%s/ in '%s' with an allowance of %d", pattern, text, allowance)
                            .isEqualTo(expected);
                }
            }
        }
    }

    /** Engines differ on which match such a pattern prefers, but not on where there is one. */
    @Property(tries = 1500, seed = "13")
    void aGroupThatMayRepeatEmptyMatchesWhereItDoesInTheJdk(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = alternatives(random, 2, true);
        SearchPlan plan = plan(pattern, true);
        SearchPlan interpreted = plan(pattern, false);
        Pattern oracle = oracle(pattern);
        // The JDK leaves a loop at an empty round, even if more rounds are needed.
        boolean isComparable = !pattern.contains("){2");
        for (String letters : LETTERS) {
            String text = text(random, letters, 7);
            TextSearch search = new TextSearch(plan, text, true, Long.MAX_VALUE);
            List<List<Integer>> found = all(text, from -> first(search, from));
            assertThat(found)
                    .as("/%s/ in '%s', each time afresh", pattern, text)
                    .isEqualTo(all(text, from -> first(new TextSearch(interpreted, text, true, -1), from)));
            if (isComparable) {
                assertThat(found.stream().findFirst().map(match -> match.get(0)))
                        .as("/%s/ in '%s'", pattern, text)
                        .isEqualTo(first(oracle, text, 0).stream().findFirst());
            }
        }
    }

    @Property(tries = 300, seed = "14")
    void theFirstWordOfAListThatFitsWins(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> words = new ArrayList<>();
        for (int count = 2 + random.nextInt(30); count > 0; count--) {
            words.add(text(random, "abcdeé", 5) + (random.nextInt(8) == 0 ? pick(random, CLASSES) : "a"));
            words.add(pick(random, CLASSES) + text(random, "abc", 3));
        }
        String pattern = "(" + String.join("|", words) + ")" + pick(random, List.of("", "\\b", "c"));
        String text = text(random, "aabcdeé ", 300);
        Pattern oracle = oracle(pattern);
        for (boolean compile : new boolean[] {false, true}) {
            TextSearch search = new TextSearch(plan(pattern, compile), text, true, Long.MAX_VALUE);
            assertThat(all(text, from -> first(search, from)))
                    .as("/%s/ in '%s'", pattern, text)
                    .isEqualTo(all(text, from -> first(oracle, text, from)));
        }
    }

    /** A scan for the start of a match goes piece by piece, and a match may lie across the end of one. */
    @Property(tries = 400, seed = "15")
    void aRareMatchIsFoundAnywhereInALongText(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = pick(random, List.of("[xy][😀é].{3}[yz]", "\\w*😀xy", "\\B[^x]{2}x.{11}", "(?s).*y"));
        SearchPlan plan = plan(pattern, random.nextBoolean());
        String before = "c".repeat(pattern.startsWith("[") && random.nextBoolean() ? (1 << 16) - 40 : 0);
        String text = before + text(random, "a😀😀 ", 120) + "x😀😀xyz" + text(random, "a😀", 20);
        TextSearch search = new TextSearch(plan, text, true, Long.MAX_VALUE);
        Pattern oracle = Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS);
        assertThat(all(text, from -> first(search, from)))
                .as("/%s/ after %d and in '%s'", pattern, before.length(), text.substring(before.length()))
                .isEqualTo(all(text, from -> first(oracle, text, Math.max(from, before.length()))));
    }

    /** A loop over a class passes a long run in several stretches, and may have to give back any part of it. */
    @Property(tries = 60, seed = "16")
    void aLongRunOfOneClassEndsWhereItDoesInTheJdk(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = pick(random, List.of("[a-c]+", "[^ x]+", "(\\w+)(\\w\\w)x", "([a-cé]*)b([a-c]*)x", "(.*)ca"));
        String text = text(random, "abc", 40_000) + "bca" + text(random, "abcé", 9) + "abx ";
        Pattern oracle = Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS);
        assertThat(first(new TextSearch(plan(pattern, true), text, true, Long.MAX_VALUE), 0))
                .as("/%s/", pattern)
                .isNotEmpty()
                .isEqualTo(first(oracle, text, 0));
    }

    private static SearchPlan plan(String pattern, boolean compile) {
        PatternParser parsed = new PatternParser(pattern, "", Alphabet.UNICODE);
        return new SearchPlan(parsed.root(), parsed.groupCount(), compile);
    }

    /** The JDK keeps captures from a failed round of a group that has no choices, so each group is given one. */
    private static Pattern oracle(String pattern) {
        return Pattern.compile(pattern.replace(")", "|(?!))"), Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNIX_LINES);
    }

    /** @param first gives the bounds of the first match from an offset and of its groups, or nothing */
    private static List<List<Integer>> all(String text, IntFunction<List<Integer>> first) {
        List<List<Integer>> all = new ArrayList<>();
        for (int from = 0; from <= text.length(); ) {
            List<Integer> match = first.apply(from);
            if (match.isEmpty()) {
                break;
            }
            all.add(match);
            int end = match.get(1);
            from = end > match.get(0) ? end : after(text, end);
        }
        return all;
    }

    private static int after(String text, int at) {
        return at == text.length() ? at + 1 : text.offsetByCodePoints(at, 1);
    }

    private static List<Integer> first(TextSearch search, int from) {
        List<Integer> bounds = new ArrayList<>();
        if (search.find(from)) {
            bounds.addAll(List.of(search.start(), search.end()));
            for (int group = 1; group <= search.groupCount(); group++) {
                bounds.addAll(List.of(search.groupStart(group), search.groupEnd(group)));
            }
        }
        return bounds;
    }

    private static List<Integer> first(Pattern oracle, String text, int from) {
        Matcher matcher = oracle.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
        List<Integer> bounds = new ArrayList<>();
        for (int at = from; at <= text.length() && bounds.isEmpty(); at = after(text, at)) {
            boolean matches = matcher.region(at, text.length()).lookingAt();
            for (int group = 0; matches && group <= matcher.groupCount(); group++) {
                bounds.addAll(List.of(matcher.start(group), matcher.end(group)));
            }
        }
        return bounds;
    }

    private static String alternatives(Random random, int depth, boolean emptyRounds) {
        StringBuilder pattern = new StringBuilder();
        for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
            int kind = random.nextInt(10);
            if (kind == 0) {
                pattern.append(pick(random, ASSERTIONS));
            } else if (kind <= 3 && depth > 0) {
                String group =
                        (random.nextBoolean() ? "(" : "(?:") + alternatives(random, depth - 1, emptyRounds) + ")";
                if (kind == 1) {
                    pattern.append(group).append(random.nextBoolean() ? "" : "?");
                } else if (emptyRounds) {
                    pattern.append(group).append(pick(random, QUANTIFIERS));
                } else {
                    String taken = pick(random, CLASSES);
                    pattern.append(kind == 2 ? "(" + group + taken + ")" : "(?:" + taken + group + ")");
                    pattern.append(pick(random, QUANTIFIERS));
                }
            } else {
                pattern.append(pick(random, CLASSES)).append(pick(random, QUANTIFIERS));
            }
        }
        return random.nextInt(4) == 0 ? pattern + "|" + alternatives(random, depth, emptyRounds) : pattern.toString();
    }

    private static String text(Random random, String letters, int longest) {
        StringBuilder text = new StringBuilder();
        int[] choice = letters.codePoints().toArray();
        random.ints(random.nextInt(longest), 0, choice.length).forEach(i -> text.appendCodePoint(choice[i]));
        return text.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
