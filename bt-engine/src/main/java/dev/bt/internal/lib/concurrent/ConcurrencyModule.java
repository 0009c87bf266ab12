package dev.bt.internal.lib.concurrent;

import dev.bt.internal.lib.concurrent.loop.Coroutines;
import dev.bt.internal.lib.concurrent.loop.Timer;
import dev.bt.internal.lib.concurrent.stream.Producer;
import dev.bt.internal.lib.concurrent.stream.Stream;
import dev.bt.internal.lib.concurrent.task.Task;
import dev.bt.internal.lib.concurrent.task.Tasks;
import dev.bt.internal.lib.concurrent.topic.Subscription;
import dev.bt.internal.lib.concurrent.topic.Topics;
import dev.bt.internal.lib.concurrent.work.WorkSettings;
import dev.bt.internal.lib.concurrent.worker.Worker;
import dev.bt.internal.lib.concurrent.worker.Workers;
import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** Tasks, timers, coroutines, streams, workers and topics. */
public final class ConcurrencyModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(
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
    }

    @Override
    public List<Setting> settings() {
        return WorkSettings.ALL;
    }
}
