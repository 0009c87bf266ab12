/** From a pattern's source to its tree. */
@NullMarked
package dev.bt.internal.lib.regex.parse;

import org.jspecify.annotations.NullMarked;
