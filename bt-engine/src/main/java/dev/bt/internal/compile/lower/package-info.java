/** Turns the syntax tree into nodes: resolves names, and spells out loops, templates and compound operators. */
@NullMarked
package dev.bt.internal.compile.lower;

import org.jspecify.annotations.NullMarked;
