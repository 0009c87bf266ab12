package dev.bt.lib.fs;

import dev.bt.runtime.BtArray;
import dev.bt.runtime.Deadline;

/** Splits text into lines. */
public final class Lines {
    private Lines() {}

    /** Splits at each LF or CR LF. Unlike {@link String#lines}, it takes a lone CR for text. */
    public static BtArray of(String text) {
        BtArray lines = new BtArray();
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
            Deadline.poll();
            lines.add(text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end));
            start = end + 1;
        }
        return start < text.length() ? lines.add(text.substring(start)) : lines;
    }
}
