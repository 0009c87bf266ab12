/** The global functions and the methods of the core types. */
@NullMarked
package dev.bt.lib.core;

import org.jspecify.annotations.NullMarked;
