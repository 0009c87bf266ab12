package dev.bt.internal.linkage;

/** What the reference is that a method gives when it {@link Performs} an operation. */
public enum Gives {
    /** Anything but a number. */
    REFERENCE,
    /** A String, in any of its forms. */
    STRING,
    /** The reference of a pair, whose bits are left where compiled code expects them. */
    PAIR
}
