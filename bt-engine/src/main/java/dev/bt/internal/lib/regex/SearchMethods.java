package dev.bt.internal.lib.regex;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.strings.CodePoints;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The string methods that look for a pattern, which is a Regex or else plain text. */
@MethodsOf(String.class)
public final class SearchMethods {
    private SearchMethods() {}

    @Builtin(
            name = "contains",
            doc = "Whether the pattern occurs in the text. Here and in the other methods that search, a pattern is"
                    + " a Regex or plain text.",
            example = "print ['a1'.contains('b'), 'a1'.contains(/\\d/)]",
            prints = "[false,true]")
    public static boolean contains(String text, @Nullable Object pattern) {
        return pattern != null && firstOffset(text, pattern) >= 0;
    }

    @Builtin(
            name = "starts_with",
            doc = "Whether the pattern occurs at the start.",
            example = "print 'index.bt'.starts_with('index')",
            prints = "true")
    public static boolean startsWith(CharSequence text, @Nullable Object pattern) {
        if (pattern instanceof Regex regex) {
            return regex.starts(text.toString());
        }
        return pattern != null && occursAt(text, Values.text(pattern), 0);
    }

    @Builtin(
            name = "ends_with",
            doc = "Whether the pattern occurs at the end.",
            example = "print 'logo.png'.ends_with(/\\.(png|gif)/)",
            prints = "true")
    public static boolean endsWith(CharSequence text, @Nullable Object pattern) {
        if (pattern instanceof Regex regex) {
            return regex.ends(text.toString());
        }
        String suffix = pattern == null ? null : Values.text(pattern);
        return suffix != null && occursAt(text, suffix, text.length() - suffix.length());
    }

    private static boolean occursAt(CharSequence text, String part, int offset) {
        if (text instanceof String plain) {
            return plain.startsWith(part, offset);
        }
        return offset >= 0
                && part.length() <= text.length()
                && part.contentEquals(text.subSequence(offset, offset + part.length()));
    }

    @Builtin(
            name = "index_of",
            doc = "The position of the first occurrence of the pattern, or -1.",
            example = "print 'é=1'.index_of('=')",
            prints = "1")
    public static int indexOf(String text, @Default("") Object pattern) {
        return CodePoints.position(text, firstOffset(text, pattern));
    }

    @Builtin(name = "search", doc = "The same as `index_of`.", example = "print 'ab12'.search(/\\d/)", prints = "2")
    public static int search(String text, @Default("") Object pattern) {
        return indexOf(text, pattern);
    }

    private static int firstOffset(String text, Object pattern) {
        return pattern instanceof Regex regex
                ? regex.firstOffset(text)
                : PlainMatches.indexOf(text, Values.text(pattern), 0);
    }

    @Builtin(
            name = "last_index_of",
            doc = "The position of the last occurrence of the pattern, or -1. For a Regex that is the last of the"
                    + " matches found from the left.",
            example = "print 'a.b.c'.last_index_of('.')",
            prints = "3")
    public static int lastIndexOf(String text, @Default("") Object pattern) {
        if (!(pattern instanceof Regex regex)) {
            return CodePoints.position(text, PlainMatches.lastIndexOf(text, Values.text(pattern)));
        }
        int last = -1;
        Matches matches = regex.in(text);
        while (matches.next()) {
            last = matches.start;
        }
        return CodePoints.position(text, last);
    }

    @Builtin(
            name = "split",
            doc = "A new array of the pieces between occurrences of `separator`, empty ones included. With `''`"
                    + " the pieces are the characters. With a `limit` above 0 there are at most that many, and the last"
                    + " holds the rest.",
            example = "print ['a,,b'.split(','), 'a  b c'.split(/\\s+/, 2)]",
            prints = "[[\"a\",\"\",\"b\"],[\"a\",\"b c\"]]")
    public static BtArray split(String text, @Default("") Object separator, @Default("0") long limit) {
        return separator instanceof Regex regex
                ? Splitter.at(regex, text, limit)
                : Splitter.at(Values.text(separator), text, limit);
    }

    @Builtin(
            name = "match",
            doc = "The first match as `[whole, group 1, ...]`, or `empty`; a group that took no part is `null`. A"
                    + " Regex with `g` gives every whole match instead.",
            example = "print '3x4'.match(/(\\d)x(\\d)/)",
            prints = "[\"3x4\",\"3\",\"4\"]")
    public static @Nullable BtArray match(String text, @Default("") Object pattern) {
        Matches matches = Matches.of(pattern, text);
        if (pattern instanceof Regex regex && regex.isGlobal()) {
            return matches.all();
        }
        return matches.next() ? BtArray.ofOthers(matches.groups(0)) : null;
    }

    @Builtin(
            name = "match_all",
            doc = "A new array with `[whole, group 1, ...]` for every match, with or without `g`.",
            example = "print 'a=1 b=2'.match_all(/(\\w)=(\\d)/)",
            prints = "[[\"a=1\",\"a\",\"1\"],[\"b=2\",\"b\",\"2\"]]")
    public static BtArray matchAll(String text, Object pattern) {
        BtArray all = new BtArray();
        Matches matches = Matches.of(pattern, text);
        while (matches.next()) {
            all.add(BtArray.ofOthers(matches.groups(0)));
        }
        return all;
    }

    @Builtin(
            name = "replace",
            doc = "The text with the first match replaced, or every match for a Regex with `g`. After a Regex,"
                    + " `$1`, `$name` and `${name}` in the replacement stand for groups, `$0` for the match and `$$`"
                    + " for `$`. A function is called with the match, each group, the position and the text, and what"
                    + " it gives is inserted as it is.",
            example = "print 'Ada Byron'.replace(/(\\w+) (\\w+)/, '$2, $1')",
            prints = "Byron, Ada")
    public static String replace(String text, Run run, @Default("") Object pattern, @Default("") Object replacement) {
        return Replacement.apply(run, text, pattern, replacement, pattern instanceof Regex regex && regex.isGlobal());
    }

    @Builtin(
            name = "replace_all",
            doc = "As `replace`, for every match.",
            example = "print '1 2'.replace_all(/\\d/, d -> int(d) * 2)",
            prints = "2 4")
    public static String replaceAll(
            String text, Run run, @Default("") Object pattern, @Default("") Object replacement) {
        return Replacement.apply(run, text, pattern, replacement, true);
    }
}
