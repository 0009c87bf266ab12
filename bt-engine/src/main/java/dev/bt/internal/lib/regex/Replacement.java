package dev.bt.internal.lib.regex;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.array.Callback;
import dev.bt.internal.lib.regex.sets.Alphabet;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import java.util.ArrayList;
import java.util.List;

/** What takes the place of a match: plain text, a template with groups in it, or the result of a function. */
abstract class Replacement {
    private static final int LONG_PIECE = 24;
    private static final int BRIEF = 8 << 10;

    abstract void append(Matches match, StringBuilder result);

    /** The text with the first match of a Regex or of plain text replaced, or with all of them. */
    static String apply(Run run, String text, Object pattern, Object replacement, boolean all) {
        if (all
                && pattern instanceof String wanted
                && replacement instanceof String plain
                && isBrief(text, wanted, plain)) {
            return text.replace(wanted, plain);
        }
        Matches matches = Matches.of(pattern, text);
        if (!matches.next()) {
            return text;
        }
        Replacement inserted = of(run, pattern, replacement);
        StringBuilder result = new StringBuilder(text.length() + text.length() / 8 + 16);
        int copied = 0;
        do {
            copy(text, copied, matches.start, result);
            inserted.append(matches, result);
            copied = matches.end;
        } while (all && matches.next());
        Limits.checkString((long) result.length() + text.length() - copied);
        return copy(text, copied, text.length(), result).toString();
    }

    /** Whether replacing is sure to be so little work that it needs to watch neither the limits nor the deadline. */
    private static boolean isBrief(String text, String wanted, String replacement) {
        return !wanted.isEmpty() && text.length() * (replacement.length() + 1L) <= BRIEF;
    }

    private static Replacement of(Run run, Object pattern, Object replacement) {
        if (replacement instanceof Fn function) {
            return new Computed(new Callback(run, function));
        }
        String text = Values.text(replacement);
        return pattern instanceof Regex regex && text.indexOf('$') >= 0 ? new WithGroups(text, regex) : new Plain(text);
    }

    private static StringBuilder copy(String text, int from, int to, StringBuilder result) {
        // The JDK copies a part of a String one character at a time, but a whole one in bulk.
        return to - from < LONG_PIECE ? result.append(text, from, to) : result.append(text.substring(from, to));
    }

    private static void add(StringBuilder result, String more) {
        long length = (long) result.length() + more.length();
        if (length > result.capacity()) {
            Limits.checkString(length);
        }
        result.append(more);
    }

    private static final class Plain extends Replacement {
        private final String text;

        Plain(String text) {
            this.text = text;
        }

        @Override
        void append(Matches match, StringBuilder result) {
            add(result, text);
        }
    }

    private static final class Computed extends Replacement {
        private final Callback callback;
        private int offset;
        private long position;

        Computed(Callback callback) {
            this.callback = callback;
        }

        @Override
        void append(Matches match, StringBuilder result) {
            position += match.text.codePointCount(offset, match.start);
            offset = match.start;
            Object[] args = match.groups(2);
            args[args.length - 2] = position;
            args[args.length - 1] = match.text;
            add(result, callback.text(args));
        }
    }

    private static final class WithGroups extends Replacement {
        /** Strings, and the Integers of groups. */
        private final List<Object> parts = new ArrayList<>();

        WithGroups(String template, Regex regex) {
            int at = 0;
            int lastBrace = template.lastIndexOf('}');
            for (int dollar = template.indexOf('$'); dollar >= 0; dollar = template.indexOf('$', at)) {
                parts.add(template.substring(at, dollar));
                boolean braced = template.startsWith("{", dollar + 1) && lastBrace > dollar;
                int nameEnd = braced ? template.indexOf('}', dollar) : endOfName(template, dollar + 1);
                if (nameEnd == dollar + 1) {
                    parts.add("$");
                    at = template.startsWith("$", nameEnd) ? nameEnd + 1 : nameEnd;
                } else {
                    int number = regex.groupNumber(template.substring(dollar + (braced ? 2 : 1), nameEnd));
                    parts.add(number < 0 ? "" : number);
                    at = braced ? nameEnd + 1 : nameEnd;
                }
            }
            parts.add(template.substring(at));
        }

        private static int endOfName(String template, int from) {
            int end = from;
            while (end < template.length() && Alphabet.ASCII.word().contains(template.charAt(end))) {
                end++;
            }
            return end;
        }

        @Override
        void append(Matches match, StringBuilder result) {
            for (int i = 0; i < parts.size(); i++) {
                String text = parts.get(i) instanceof Integer number
                        ? (number == 0 ? match.whole() : match.group(number))
                        : (String) parts.get(i);
                if (text != null) {
                    add(result, text);
                }
            }
        }
    }
}
