/** The methods of Bytes, and the conversions between values and bytes. */
@NullMarked
package dev.bt.internal.lib.bytes;

import org.jspecify.annotations.NullMarked;
