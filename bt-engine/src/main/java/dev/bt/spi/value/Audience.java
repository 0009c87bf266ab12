package dev.bt.spi.value;

/** Subscribers of one topic that a host serves together, so that it prepares each message once. */
public interface Audience {
    /** The topics of an engine. */
    interface Registry {
        /** Has what is published on the topic go to the audience, until the result is run. */
        Runnable add(String topic, Audience audience);
    }

    /** Takes a message on any thread, without blocking or changing it, and gives how many subscribers took it. */
    long deliver(Object message);

    /** Closes them all, since they may have missed a message, and tells whether there were any. It must not block. */
    boolean closeForGap();

    long size();
}
