package dev.bt.lib;

import java.util.List;

/** Tasks, timers, streams, workers, coroutines and topics. */
public final class ConcurrencyLibrary {
    public static final List<Class<?>> CLASSES = List.of();

    private ConcurrencyLibrary() {}
}
