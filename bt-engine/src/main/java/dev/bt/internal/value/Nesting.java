package dev.bt.internal.value;

import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;

/** Follows a walk down through containers, and stops it at a cycle or at the depth limit. */
public final class Nesting {
    private final String refusal;

    /** The containers on the way down at depths 1, 2, 4 and so on. A cycle soon meets the deepest of them again. */
    private final Object[] landmarks = new Object[level(Limits.VALUE_DEPTH) + 1];

    private int depth;

    /** @param refusal the end of the fault's sentence, such as "has no text" */
    public Nesting(String refusal) {
        this.refusal = refusal;
    }

    public void enter(Object container) {
        if (depth == Limits.VALUE_DEPTH || (depth > 0 && container.equals(landmarks[level(depth)]))) {
            throw new Fault("a value that is cyclic, or nested more than " + Limits.VALUE_DEPTH + " deep, " + refusal);
        }
        depth++;
        if (Integer.bitCount(depth) == 1) {
            landmarks[level(depth)] = container;
        }
    }

    public void leave() {
        depth--;
    }

    private static int level(int depth) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(depth);
    }
}
