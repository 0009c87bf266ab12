/** Writes the classes of a unit. */
@NullMarked
package dev.bt.internal.compile.emit;

import org.jspecify.annotations.NullMarked;
