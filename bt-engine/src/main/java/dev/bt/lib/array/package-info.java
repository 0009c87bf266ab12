/** The methods of arrays and objects. */
@NullMarked
package dev.bt.lib.array;

import org.jspecify.annotations.NullMarked;
