package dev.bt.internal.host.argument;

/** A value that does not convert to a type. It has no stack, since it may only rule out an overload. */
public final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mismatch(String reason) {
        super(reason, null, false, false);
    }

    /** The same mismatch, with the argument that it is in. */
    public Mismatch in(String place) {
        return new Mismatch(place + ": " + getMessage());
    }

    /** The same mismatch, seen from the container that has the value at that key or index. */
    Mismatch at(Object key) {
        return new Mismatch("at '" + key + "', " + getMessage());
    }
}
