/** From the steps of a pattern to a JVM class. */
@NullMarked
package dev.bt.internal.lib.regex.emit;

import org.jspecify.annotations.NullMarked;
