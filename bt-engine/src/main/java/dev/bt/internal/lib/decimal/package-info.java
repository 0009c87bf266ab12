/** Exact decimal numbers. */
@NullMarked
package dev.bt.internal.lib.decimal;

import org.jspecify.annotations.NullMarked;
