package dev.bt.lib.http;

/** What may stand in the head of an HTTP message. */
final class Grammar {
    private Grammar() {}

    /** For a method or a header's name. */
    static boolean isToken(String text) {
        return !text.isEmpty()
                && text.chars().allMatch(c -> c > ' ' && c < 0x7f && "\"(),/:;<=>?@[\\]{}".indexOf(c) < 0);
    }

    static boolean isValue(String text) {
        return text.chars().allMatch(c -> c == '\t' || (c >= ' ' && c != 0x7f));
    }
}
