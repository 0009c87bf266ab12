/** The methods of strings and numbers. */
@NullMarked
package dev.bt.lib.text;

import org.jspecify.annotations.NullMarked;
