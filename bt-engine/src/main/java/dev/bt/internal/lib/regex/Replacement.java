package dev.bt.internal.lib.regex;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.array.Callback;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.TextBuilder;

/** What takes the place of a match: plain text, a template with groups in it, or the result of a function. */
abstract class Replacement {
    abstract void append(Matches match, TextBuilder result);

    /** The text with the first match of a Regex or of plain text replaced, or with all of them. */
    static String apply(Run run, String text, Object pattern, Object replacement, boolean all) {
        if (all
                && pattern instanceof String wanted
                && wanted.length() == 1
                && replacement instanceof String plain
                && plain.length() == 1) {
            return text.replace(wanted.charAt(0), plain.charAt(0));
        }
        Matches matches = Matches.of(pattern, text);
        if (!matches.next()) {
            return text;
        }
        Replacement inserted = of(run, pattern, replacement);
        TextBuilder result = TextBuilder.open();
        int copied = 0;
        do {
            result.append(text, copied, matches.start);
            inserted.append(matches, result);
            copied = matches.end;
        } while (all && matches.next());
        result.append(text, copied, text.length());
        return result.finish();
    }

    private static Replacement of(Run run, Object pattern, Object replacement) {
        if (replacement instanceof Fn function) {
            return new Computed(new Callback(run, function));
        }
        String text = Values.text(replacement);
        return pattern instanceof Regex regex && text.indexOf('$') >= 0 ? regex.template(text) : new Plain(text);
    }

    private static final class Plain extends Replacement {
        private final String text;

        Plain(String text) {
            this.text = text;
        }

        @Override
        void append(Matches match, TextBuilder result) {
            result.append(text);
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
        void append(Matches match, TextBuilder result) {
            position += match.text.codePointCount(offset, match.start);
            offset = match.start;
            Object[] args = match.groups(2);
            args[args.length - 2] = position;
            args[args.length - 1] = match.text;
            result.append(callback.text(args));
        }
    }
}
