/** The {@code Math} object. */
@NullMarked
package dev.bt.internal.lib.math;

import org.jspecify.annotations.NullMarked;
