package dev.bt.servlet.internal.pool;

import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;

/**
 * How many requests the pool takes, and how many of them one page may have.
 *
 * <p>A page may hold three times what is still free. Alone, it so gets three quarters of the room, and several pages that
 * hang on one backend still leave some for the rest.
 */
record PoolBounds(int workers, int queueLimit, int waitingLimit) {
    private static final int TIMES_THE_FREE_ROOM = 3;

    /** A short queue must not turn a few slow requests into refusals. */
    private static final int LEAST_LENGTHY = 64;

    /** Even a queued request takes heap, mostly for the container's buffers. */
    private static final long REQUESTS_IN_HEAP = Runtime.getRuntime().maxMemory() / (192 << 10);

    static PoolBounds of(Settings settings) {
        return new PoolBounds(
                settings.number(EngineSettings.IO_BLOCKING_WORKERS),
                settings.number(EngineSettings.IO_BLOCKING_QUEUE),
                EngineSettings.waitingLimit(settings));
    }

    boolean lendsPlaces() {
        return waitingLimit > 0;
    }

    /**
     * The queue and the waiting room count as one here. A crowd arrives faster than threads can start, and would
     * otherwise be refused for a page that has room for it all.
     *
     * @param isWholeSite whether the page may stand for a whole site, which always gets the whole queue
     */
    boolean admits(PageLoad page, boolean isWholeSite, int admitted) {
        if ((!lendsPlaces() || isWholeSite) && admitted < workers + queueLimit) {
            return true;
        }
        // However small the heap, one page's share of the room is as long as the queue.
        long fitting = Math.max(REQUESTS_IN_HEAP, queueLimit + queueLimit / TIMES_THE_FREE_ROOM);
        long free = Math.min(waitingLimit + queueLimit, fitting) - admitted;
        return lendsPlaces()
                && free + workers > 0
                && (page.admitted() < workers || page.admitted() < TIMES_THE_FREE_ROOM * free)
                // More long computations would only make each other miss the deadline.
                && page.lengthy < Math.max(queueLimit, LEAST_LENGTHY);
    }

    boolean hasRoomToStart(int started) {
        return started < workers + waitingLimit;
    }

    /** A page none of whose requests is waiting may always use the workers. */
    boolean isWithinShare(PageLoad page, int started) {
        return page.started == page.computing || page.started < TIMES_THE_FREE_ROOM * (waitingLimit - started);
    }
}
