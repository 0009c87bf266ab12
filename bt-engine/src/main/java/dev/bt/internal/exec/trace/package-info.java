/** From JVM stack traces to places in scripts. */
@NullMarked
package dev.bt.internal.exec.trace;

import org.jspecify.annotations.NullMarked;
