/** Puts the engine's parts together. For our own modules only: nothing here is a public API. */
@NullMarked
package dev.bt.internal.platform;

import org.jspecify.annotations.NullMarked;
