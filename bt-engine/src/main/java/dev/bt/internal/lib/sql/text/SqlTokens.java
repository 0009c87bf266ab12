package dev.bt.internal.lib.sql.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The words and signs of some SQL, by position. Any position outside them holds the empty word. */
public final class SqlTokens {
    private static final Pattern TOKEN = Pattern.compile("[\\w$.@\"\\P{ASCII}]++|<=>|[<>!:]=|<>|->>?|\\S");
    private static final Pattern QUOTES = Pattern.compile("[\"`\\[\\]]");

    private final String text;
    private final List<MatchResult> matches;
    private final List<String> words;
    private final int[] opener;
    private final int[] closer;

    SqlTokens(String text, String code) {
        this.text = text;
        matches = TOKEN.matcher(code).results().toList();
        words = matches.stream().map(MatchResult::group).toList();
        opener = new int[words.size()];
        closer = new int[words.size()];
        int open = -1;
        for (int at = 0; at < words.size(); at++) {
            opener[at] = open;
            if (is(at, "(")) {
                open = at;
                closer[at] = words.size();
            } else if (is(at, ")") && open >= 0) {
                closer[open] = at;
                open = opener[open];
            }
        }
    }

    public int size() {
        return words.size();
    }

    /** In upper case, with anything quoted turned to quotes. */
    public String word(int at) {
        return at >= 0 && at < words.size() ? words.get(at) : "";
    }

    public boolean is(int at, String word) {
        return word(at).equals(word);
    }

    /** The first position of the word outside parentheses, or -1. */
    public int find(String word) {
        return IntStream.range(0, size())
                .filter(at -> opener[at] < 0 && is(at, word))
                .findFirst()
                .orElse(-1);
    }

    /** The offset in the text. */
    public int start(int at) {
        return matches.get(at).start();
    }

    public int end(int at) {
        return matches.get(at).end();
    }

    /** The parenthesis that encloses the token, or -1. */
    int opener(int at) {
        return opener[at];
    }

    /** The partner of an opening parenthesis. */
    int closer(int open) {
        return closer[open];
    }

    /** As it is written. */
    public String source(int at) {
        return text.substring(start(at), end(at));
    }

    /** The parts of a name such as {@code item."id"}, without their quotes. There are none for any other token. */
    public List<String> nameParts(int at) {
        char first = word(at).isEmpty() ? ' ' : text.charAt(start(at));
        boolean isName = Character.isLetter(first) || "_\"`[".indexOf(first) >= 0;
        return isName ? List.of(QUOTES.matcher(source(at)).replaceAll("").split("\\.", -1)) : List.of();
    }

    /** The last part of a name, in lower case, or null for any other token. */
    public @Nullable String name(int at) {
        List<String> parts = nameParts(at);
        return parts.isEmpty() ? null : parts.get(parts.size() - 1).toLowerCase(Locale.ROOT);
    }

    /** Where the next member of a list with commas begins, or past the list's end if this is the last. */
    public int nextMember(int member) {
        int at = member;
        while (at < size() && !is(at, ",") && !is(at, ")")) {
            at = is(at, "(") ? closer[at] + 1 : at + 1;
        }
        return at + 1;
    }
}
