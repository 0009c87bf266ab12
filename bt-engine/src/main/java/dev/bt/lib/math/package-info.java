/** The {@code Math} object. */
@NullMarked
package dev.bt.lib.math;

import org.jspecify.annotations.NullMarked;
