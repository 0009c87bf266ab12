package dev.bt.lib.regex;

import dev.bt.lib.text.Characters;
import org.joni.Matcher;
import org.joni.Region;
import org.jspecify.annotations.Nullable;

/** The matches that Joni finds in the UTF-8 form of a text. */
final class JoniMatches extends Matches {
    private final byte[] bytes;
    private final Matcher matcher;
    private final int groupCount;
    private final Searches searches;

    /** One place as both kinds of offset. Conversions walk from here, so a pass over the text stays linear. */
    private int knownByte;

    private int knownChar;

    JoniMatches(org.joni.Regex program, String text, byte[] bytes, Searches searches) {
        super(text);
        this.bytes = bytes;
        this.groupCount = program.numberOfCaptures();
        this.matcher = program.matcher(bytes);
        this.searches = searches;
    }

    @Override
    boolean find(int from) {
        if (!searches.search(matcher, byteOffset(from), bytes.length)) {
            return false;
        }
        start = charOffset(matcher.getBegin());
        end = charOffset(matcher.getEnd());
        return true;
    }

    @Override
    int groupCount() {
        return groupCount;
    }

    @Override
    @Nullable
    String group(int number) {
        Region region = matcher.getRegion();
        int from = region.getBeg(number);
        return from < 0 ? null : Characters.between(text, charOffset(from), charOffset(region.getEnd(number)));
    }

    private int byteOffset(int charOffset) {
        if (bytes.length == text.length()) {
            return charOffset;
        }
        while (knownChar < charOffset || (knownByte < bytes.length && charsStartedBy(bytes[knownByte]) == 0)) {
            knownChar += charsStartedBy(bytes[knownByte++]);
        }
        return knownByte;
    }

    private int charOffset(int byteOffset) {
        if (bytes.length == text.length()) {
            return byteOffset;
        }
        while (knownByte < byteOffset) {
            knownChar += charsStartedBy(bytes[knownByte++]);
        }
        while (knownByte > byteOffset) {
            knownChar -= charsStartedBy(bytes[--knownByte]);
        }
        return knownChar;
    }

    private static int charsStartedBy(byte b) {
        return (b & 0xc0) == 0x80 ? 0 : (b & 0xf8) == 0xf0 ? 2 : 1;
    }
}
