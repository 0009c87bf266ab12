/** The compiler from syntax trees to JVM bytecode. {@link dev.bt.compile.Compiler} lists its passes. */
@NullMarked
package dev.bt.compile;

import org.jspecify.annotations.NullMarked;
