package dev.bt.internal.syntax;

import org.jspecify.annotations.Nullable;

/** What a {@code for} loop runs over. */
public sealed interface LoopSource {
    /** {@code for v in x}: the value of {@code x} decides what the iterations are. */
    record Each(Expr collection) implements LoopSource {}

    /** {@code for n}, {@code for n step s} or {@code for v in n step s}: {@code n} must be an Int. */
    record Count(Expr times, @Nullable Expr step) implements LoopSource {}

    /** {@code a..b}, both ends included. At least one end is present. */
    record Range(
            @Nullable Expr from,
            @Nullable Expr to,
            @Nullable Expr step) implements LoopSource {}
}
