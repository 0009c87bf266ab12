package dev.bt.internal.lib.net;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.service.WebListener;
import dev.bt.spi.value.Fault;

/** A web server that the host has started for {@code net.listen}. */
public final class WebServer extends Handle {
    private final WebListener.Server server;
    private final NetCounters counters;
    private final Scheduler.KeepAlive keepAlive;

    private WebServer(WebListener.Server server, Run run) {
        super("web", server.address(), Owner.of(run));
        this.server = server;
        keepAlive = Scheduler.of(run).keepAlive();
        counters = NetCounters.of(run.platform());
        counters.hasServedWeb = true;
        counters.webServices.incrementAndGet();
    }

    static WebServer listen(BtObject config, Run run) {
        WebListener host = run.platform().startedService(WebListener.class);
        if (host == null) {
            throw new Fault("net.listen() of the type 'web' needs the bt command, which has a web server");
        }
        WebServer server = new WebServer(host.listen(config, run), run);
        server.adopt();
        return server;
    }

    @Builtin(name = "close", doc = "Stops the web server and gives `true`.")
    public boolean close() {
        return release();
    }

    @Override
    void dispose() {
        counters.webServices.decrementAndGet();
        keepAlive.close();
        server.close();
    }

    @Override
    public String typeName() {
        return "WebServer";
    }

    @Override
    public String text() {
        return "web server";
    }
}
