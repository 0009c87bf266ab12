/** A run's event loop, with its timers and coroutines, and its waits for other runtimes. */
@NullMarked
package dev.bt.internal.lib.concurrent.loop;

import org.jspecify.annotations.NullMarked;
