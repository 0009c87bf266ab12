package dev.bt.internal.lib.fs;

import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Budget;

/** Splits text into lines. */
public final class Lines {
    private Lines() {}

    /** Splits at each LF or CR LF. Unlike {@link String#lines}, it takes a lone CR for text. */
    public static BtArray of(String text) {
        BtArray lines = new BtArray();
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
            Budget.poll();
            lines.add(text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end));
            start = end + 1;
        }
        return start < text.length() ? lines.add(text.substring(start)) : lines;
    }
}
