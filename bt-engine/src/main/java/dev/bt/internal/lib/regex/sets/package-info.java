/** Sets of characters, and those that patterns know by name. */
@NullMarked
package dev.bt.internal.lib.regex.sets;

import org.jspecify.annotations.NullMarked;
