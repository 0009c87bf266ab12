/** Puts the engine's parts together. For our own modules only: nothing here is a public API. */
@NullMarked
package dev.bt.engine.internal;

import org.jspecify.annotations.NullMarked;
