/** The global functions. */
@NullMarked
package dev.bt.lib.core;

import org.jspecify.annotations.NullMarked;
