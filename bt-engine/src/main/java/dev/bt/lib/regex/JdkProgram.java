package dev.bt.lib.regex;

import dev.bt.lib.text.Characters;
import dev.bt.runtime.Deadline;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Matches ASCII text with the JDK, which repeats a class several times faster than Joni and needs no memory for it. It
 * recurses for each round of a repeated group, so it only gets patterns without one.
 */
final class JdkProgram implements Program {
    private final Pattern pattern;
    private final Opening opening;
    private final boolean[] opens = new boolean[128];

    JdkProgram(String translated, Opening opening) {
        this.pattern = Pattern.compile(translated);
        this.opening = opening;
        for (int c = 0; c < opens.length; c++) {
            opens[c] = opening.first().contains(c);
        }
    }

    @Override
    public Matches in(String text, byte[] utf8, Searches searches) {
        return new JdkMatches(text, utf8);
    }

    private final class JdkMatches extends Matches {
        private final byte[] ascii;
        private final Matcher matcher;

        JdkMatches(String text, byte[] ascii) {
            super(text);
            this.ascii = ascii;
            this.matcher = pattern.matcher(new Watched(ascii))
                    .useTransparentBounds(true)
                    .useAnchoringBounds(false);
        }

        @Override
        boolean find(int from) {
            if (!search(from)) {
                return false;
            }
            start = matcher.start();
            end = matcher.end();
            return true;
        }

        private boolean search(int from) {
            if (opening.isAnchored()) {
                return from == 0 && matcher.lookingAt();
            }
            if (!opening.isRequired() && !opening.isRun()) {
                return matcher.find(from);
            }
            int at = from;
            while (at <= ascii.length) {
                at = opening.isRequired() ? skip(at, false) : at;
                if (matcher.region(at, ascii.length).lookingAt()) {
                    return true;
                }
                at = (opening.isRun() ? skip(at, true) : at) + 1;
            }
            return false;
        }

        /** Passes the characters that are in the opening class, or those that are not. */
        private int skip(int from, boolean inside) {
            int at = from;
            while (at < ascii.length && opens[ascii[at]] == inside) {
                at++;
            }
            return at;
        }

        @Override
        int groupCount() {
            return matcher.groupCount();
        }

        @Override
        @Nullable
        String group(int number) {
            int from = matcher.start(number);
            return from < 0 ? null : Characters.between(text, from, matcher.end(number));
        }
    }

    /** ASCII text that notices the deadline while it is read, since nothing else can stop the JDK's matcher. */
    private static final class Watched implements CharSequence {
        private final byte[] ascii;
        private int reads;

        Watched(byte[] ascii) {
            this.ascii = ascii;
        }

        @Override
        public int length() {
            return ascii.length;
        }

        @Override
        public char charAt(int index) {
            Deadline.poll(reads++);
            return (char) ascii[index];
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new String(ascii, start, end - start, StandardCharsets.US_ASCII);
        }

        @Override
        public String toString() {
            return new String(ascii, StandardCharsets.US_ASCII);
        }
    }
}
