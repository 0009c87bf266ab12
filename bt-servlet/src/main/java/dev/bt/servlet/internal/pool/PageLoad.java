package dev.bt.servlet.internal.pool;

/** The requests that one page, or one route of a front controller, has in the pool. Guarded by {@link Places}. */
final class PageLoad extends WaitingLine.Member<PageLoad> {
    final Object key;
    final WaitingLine<Ticket> queued = new WaitingLine<>();
    int started;

    /** Of the started ones, those that hold a place, and those that have ever given way. */
    int computing;

    int lengthy;

    PageLoad(Object key) {
        this.key = key;
    }

    int admitted() {
        return queued.size() + started;
    }
}
