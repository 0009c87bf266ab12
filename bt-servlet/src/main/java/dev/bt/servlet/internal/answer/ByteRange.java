package dev.bt.servlet.internal.answer;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a file that a {@code Range} header asks for. It is unsatisfiable if its length is not positive. */
record ByteRange(long start, long length) {
    private static final Pattern SINGLE = Pattern.compile("bytes=\\s*(\\d*)-(\\d*)\\s*", Pattern.CASE_INSENSITIVE);
    private static final BigInteger LARGEST = BigInteger.valueOf(Long.MAX_VALUE);

    /** Null for a header that is to be ignored: a malformed one, or one with several ranges. */
    static @Nullable ByteRange parse(String header, long size) {
        Matcher range = SINGLE.matcher(header);
        if (!range.matches() || (range.group(1).isEmpty() && range.group(2).isEmpty())) {
            return null;
        }
        if (range.group(1).isEmpty()) {
            long length = Math.min(size, number(range.group(2)));
            return new ByteRange(size - length, length);
        }
        long first = number(range.group(1));
        long last = range.group(2).isEmpty() ? Long.MAX_VALUE : number(range.group(2));
        return last < first ? null : new ByteRange(first, Math.min(last, size - 1) - first + 1);
    }

    private static long number(String digits) {
        return new BigInteger(digits).min(LARGEST).longValue();
    }
}
