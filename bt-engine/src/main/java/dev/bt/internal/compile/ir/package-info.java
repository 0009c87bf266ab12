/** The small language between the syntax tree and bytecode: variables, jumps, and calls of runtime helpers. */
@NullMarked
package dev.bt.internal.compile.ir;

import org.jspecify.annotations.NullMarked;
