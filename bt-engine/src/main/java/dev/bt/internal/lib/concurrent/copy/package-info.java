/** Copies values and functions from one runtime to another. */
@NullMarked
package dev.bt.internal.lib.concurrent.copy;

import org.jspecify.annotations.NullMarked;
