/** The methods of arrays and objects. */
@NullMarked
package dev.bt.internal.lib.array;

import org.jspecify.annotations.NullMarked;
