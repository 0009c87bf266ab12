/** Reads and writes tables as separated values. */
@NullMarked
package dev.bt.internal.lib.csv;

import org.jspecify.annotations.NullMarked;
