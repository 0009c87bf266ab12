/** Finding where a pattern matches, and choosing between the interpreter and compiled code. */
@NullMarked
package dev.bt.internal.lib.regex.search;

import org.jspecify.annotations.NullMarked;
