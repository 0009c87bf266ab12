package dev.bt.servlet.internal.exchange;

import jakarta.servlet.http.HttpUpgradeHandler;

/**
 * What a server of our own offers beyond the servlet API, which cannot upgrade a request that is asynchronous. Such a
 * server sets {@link #ATTRIBUTE} on the context, to any value, and on each request, to one of these.
 */
public interface Handover {
    String ATTRIBUTE = "dev.bt.handover";

    /** Has the handler take the connection when the request is completed. The headers have been flushed. */
    void giveConnectionTo(HttpUpgradeHandler handler);
}
