/** The values that {@code cache} keeps for all scripts of one engine. */
@NullMarked
package dev.bt.internal.lib.cache;

import org.jspecify.annotations.NullMarked;
