package dev.bt.lib;

import dev.bt.lib.concurrent.Coroutines;
import dev.bt.lib.concurrent.Producer;
import dev.bt.lib.concurrent.Stream;
import dev.bt.lib.concurrent.Subscription;
import dev.bt.lib.concurrent.Task;
import dev.bt.lib.concurrent.Tasks;
import dev.bt.lib.concurrent.Timer;
import dev.bt.lib.concurrent.Topics;
import dev.bt.lib.concurrent.Worker;
import dev.bt.lib.concurrent.Workers;
import java.util.List;

/** Tasks, timers, streams, workers, coroutines and topics. */
public final class ConcurrencyLibrary {
    public static final List<Class<?>> CLASSES = List.of(
            Tasks.class,
            Task.class,
            Timer.class,
            Coroutines.class,
            Producer.class,
            Stream.class,
            Workers.class,
            Worker.class,
            Topics.class,
            Subscription.class);

    private ConcurrencyLibrary() {}
}
