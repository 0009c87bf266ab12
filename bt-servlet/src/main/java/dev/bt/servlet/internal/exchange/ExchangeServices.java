package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.pool.ScriptPool;
import dev.bt.servlet.internal.script.SiteContext;
import java.util.concurrent.Executor;

/**
 * What all exchanges of one webapp share.
 *
 * @param transfers the timeouts of clients that are slow to send or to receive
 * @param heartbeats the pauses after which an open event stream is probed
 * @param requestReaders threads that put a script's questions to its request
 * @param isTomcat Tomcat alone lets a running request's async timeout be changed. Elsewhere any timeout would also cut
 *     long uploads, downloads and event streams, so our own timers stand alone. And Tomcat alone keeps the connection
 *     of a request that is completed in the middle of its answer.
 * @param hasSessionValves whether a changed session must pass the {@link SessionValves}
 */
public record ExchangeServices(
        SiteContext siteContext,
        ScriptPool pool,
        ExpiryQueue transfers,
        ExpiryQueue heartbeats,
        Executor requestReaders,
        boolean isTomcat,
        boolean hasSessionValves) {}
