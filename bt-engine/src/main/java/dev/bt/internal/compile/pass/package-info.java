/** The passes between lowering and emitting. */
@NullMarked
package dev.bt.internal.compile.pass;

import org.jspecify.annotations.NullMarked;
