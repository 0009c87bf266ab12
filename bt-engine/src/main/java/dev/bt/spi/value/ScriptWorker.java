package dev.bt.spi.value;

/** A Worker, for a host that has events for it. */
public interface ScriptWorker {
    /** What became of an event. */
    enum Ending {
        /** The handler has returned, or the file has none. */
        HANDLED,
        /** The handler has failed, and that is in the log. */
        FAILED,
        /** The worker is closed, or its file has failed. */
        NOT_RUNNING
    }

    /** One call of a handler. */
    interface Event {
        /** Called on the runtime's thread just before the handler, which gets these very values. */
        Object[] begin();

        /** Called on the same thread after the handler, however that has ended. A fault counts as the handler's. */
        void finish();

        /** Called once, on any thread. It must not block. */
        void ended(Ending ending);
    }

    /** Queues a call of the {@code pub fn} of that name. No limit applies, so the caller bounds how many wait. */
    void post(String handler, Event event);
}
