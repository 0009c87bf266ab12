/** The objects and functions that a host offers to its scripts. */
@NullMarked
package dev.bt.internal.host.call;

import org.jspecify.annotations.NullMarked;
