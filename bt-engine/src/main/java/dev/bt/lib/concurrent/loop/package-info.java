/** A run's event loop, with its timers and coroutines, and its waits for other runtimes. */
@NullMarked
package dev.bt.lib.concurrent.loop;

import org.jspecify.annotations.NullMarked;
