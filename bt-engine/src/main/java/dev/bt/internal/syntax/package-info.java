/** Turns source text into an immutable tree, or into an error that points at the mistake. */
@NullMarked
package dev.bt.internal.syntax;

import org.jspecify.annotations.NullMarked;
