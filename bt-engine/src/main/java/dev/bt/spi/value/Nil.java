package dev.bt.spi.value;

/** The two values that stand for nothing. */
public enum Nil {
    /** No value: an unset name, a missing key, no result. */
    EMPTY,
    /** An explicit nothing. */
    NULL
}
