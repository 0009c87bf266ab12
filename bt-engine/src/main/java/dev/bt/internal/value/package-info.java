/**
 * Values and their shapes. They know no run: only a {@link dev.bt.spi.value.Budget} bounds their size and the time
 * that making them takes.
 */
@NullMarked
package dev.bt.internal.value;

import org.jspecify.annotations.NullMarked;
