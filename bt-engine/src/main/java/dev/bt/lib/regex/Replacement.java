package dev.bt.lib.regex;

import dev.bt.lib.array.Callback;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Limits;
import dev.bt.runtime.Run;
import dev.bt.runtime.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What takes the place of a match: plain text, a template with groups in it, or the result of a function. */
abstract class Replacement {
    abstract void append(Matches match, StringBuilder result);

    /** The text with the first match of a Regex or of plain text replaced, or with all of them. */
    static String apply(Run run, String text, Object pattern, Object replacement, boolean all) {
        Matches matches = Matches.of(pattern, text);
        if (!matches.next()) {
            return text;
        }
        Replacement inserted = replacement instanceof Fn function
                ? new Computed(new Callback(run, function))
                : new Template(Values.text(replacement), pattern instanceof Regex regex ? regex : null);
        StringBuilder result = new StringBuilder(text.length() + 16);
        int copied = 0;
        do {
            result.append(text, copied, matches.start);
            inserted.append(matches, result);
            copied = matches.end;
        } while (all && matches.next());
        return add(result, text.substring(copied)).toString();
    }

    private static StringBuilder add(StringBuilder result, String more) {
        long length = (long) result.length() + more.length();
        if (length > result.capacity()) {
            Limits.checkString(length);
        }
        return result.append(more);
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

    private static final class Template extends Replacement {
        /** Strings, and the Integers of groups. */
        private final List<Object> parts = new ArrayList<>();

        /** @param regex whose groups a dollar sign may name; null if it is an ordinary character */
        Template(String template, @Nullable Regex regex) {
            int at = 0;
            int lastBrace = template.lastIndexOf('}');
            for (int dollar = template.indexOf('$'); regex != null && dollar >= 0; dollar = template.indexOf('$', at)) {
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
