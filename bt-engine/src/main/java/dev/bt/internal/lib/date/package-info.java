/** Dates and times. */
@NullMarked
package dev.bt.internal.lib.date;

import org.jspecify.annotations.NullMarked;
