/** Abuse at length for {@code ./soak}, and briefly for the build. */
@NullMarked
package dev.bt.it.soak;

import org.jspecify.annotations.NullMarked;
