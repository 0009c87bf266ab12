/** The figures of all background work. Each feature has a package below this one. */
@NullMarked
package dev.bt.internal.lib.concurrent;

import org.jspecify.annotations.NullMarked;
