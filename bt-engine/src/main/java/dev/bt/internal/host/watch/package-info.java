/** Keeps calls into the host under the deadline. */
@NullMarked
package dev.bt.internal.host.watch;

import org.jspecify.annotations.NullMarked;
