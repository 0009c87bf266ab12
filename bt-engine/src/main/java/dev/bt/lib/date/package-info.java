/** Dates and times. */
@NullMarked
package dev.bt.lib.date;

import org.jspecify.annotations.NullMarked;
