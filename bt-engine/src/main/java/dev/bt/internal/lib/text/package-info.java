/** The methods of strings and numbers. */
@NullMarked
package dev.bt.internal.lib.text;

import org.jspecify.annotations.NullMarked;
