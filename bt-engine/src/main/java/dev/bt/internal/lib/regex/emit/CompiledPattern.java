package dev.bt.internal.lib.regex.emit;

import dev.bt.internal.lib.regex.match.Trail;

/** The steps of a pattern as a JVM method. It keeps no state, so threads may share it. */
public abstract class CompiledPattern {
    CompiledPattern() {}

    /** The end of the match that begins at an offset, or -1. It also gives up with -1 if the trail is over its allowance. */
    public abstract int attempt(Trail trail, String text, int start);
}
