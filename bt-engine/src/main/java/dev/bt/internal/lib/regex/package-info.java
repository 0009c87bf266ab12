/** Regular expressions, and the string methods that search. */
@NullMarked
package dev.bt.internal.lib.regex;

import org.jspecify.annotations.NullMarked;
