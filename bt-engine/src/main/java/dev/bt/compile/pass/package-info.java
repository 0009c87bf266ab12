/** The passes between lowering and emitting. */
@NullMarked
package dev.bt.compile.pass;

import org.jspecify.annotations.NullMarked;
