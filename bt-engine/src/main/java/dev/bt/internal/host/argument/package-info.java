/** Converts a script's arguments to the types of Java parameters. */
@NullMarked
package dev.bt.internal.host.argument;

import org.jspecify.annotations.NullMarked;
