/** What all background work shares: its runs, threads, bounds, results and failures. */
@NullMarked
package dev.bt.internal.lib.concurrent.work;

import org.jspecify.annotations.NullMarked;
