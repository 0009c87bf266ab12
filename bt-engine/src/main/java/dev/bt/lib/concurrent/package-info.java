/** Tasks, timers, streams, workers, coroutines and topics, over one copier and one scheduler for each run. */
@NullMarked
package dev.bt.lib.concurrent;

import org.jspecify.annotations.NullMarked;
