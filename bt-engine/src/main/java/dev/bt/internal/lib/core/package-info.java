/** The global functions. */
@NullMarked
package dev.bt.internal.lib.core;

import org.jspecify.annotations.NullMarked;
