/** The compiler from syntax trees to JVM bytecode. {@link dev.bt.internal.compile.Compiler} lists its passes. */
@NullMarked
package dev.bt.internal.compile;

import org.jspecify.annotations.NullMarked;
