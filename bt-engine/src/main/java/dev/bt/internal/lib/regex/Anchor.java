package dev.bt.internal.lib.regex;

/** Where a match must lie. */
enum Anchor {
    ANYWHERE,
    AT_START,
    AT_END
}
