/** Trying a pattern at one position of a text. */
@NullMarked
package dev.bt.internal.lib.regex.match;

import org.jspecify.annotations.NullMarked;
