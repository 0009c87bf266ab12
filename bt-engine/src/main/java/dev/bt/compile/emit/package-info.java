/** Writes the classes of a unit. */
@NullMarked
package dev.bt.compile.emit;

import org.jspecify.annotations.NullMarked;
