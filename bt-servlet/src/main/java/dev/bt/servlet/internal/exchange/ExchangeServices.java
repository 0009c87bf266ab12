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
 * @param eventWriter the one thread that serves every {@link BareEventStream}
 */
public record ExchangeServices(
        SiteContext siteContext,
        ScriptPool pool,
        ExpiryQueue transfers,
        ExpiryQueue heartbeats,
        Executor requestReaders,
        Executor eventWriter,
        Traffic traffic,
        ContainerTraits container) {}
