package dev.bt.internal.lib.concurrent.work;

import java.util.Locale;

/** What a thread under {@code BT_THREAD_LIMIT} is for. */
public enum ThreadKind {
    DEFTASK,
    STREAM,
    WORKER,
    COROUTINE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
