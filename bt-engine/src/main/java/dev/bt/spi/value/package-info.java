/** Script values as a module sees them, and the limits on their size. Nothing here knows of runs. */
@NullMarked
package dev.bt.spi.value;

import org.jspecify.annotations.NullMarked;
