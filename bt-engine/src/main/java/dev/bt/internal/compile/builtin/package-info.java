/** Finds what is declared with {@code @Builtin}, and generates the classes through which scripts call it. */
@NullMarked
package dev.bt.internal.compile.builtin;

import org.jspecify.annotations.NullMarked;
