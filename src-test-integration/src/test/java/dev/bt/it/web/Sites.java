package dev.bt.it.web;

import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.HashMap;
import java.util.Map;

/** One webapp, started on each container when a test first asks for it. */
final class Sites implements AutoCloseable {
    private final Webapp webapp;
    private final Map<Container, Site> running = new HashMap<>();

    Sites(Webapp webapp) {
        this.webapp = webapp;
    }

    Site on(Container container) {
        return running.computeIfAbsent(container, webapp::start);
    }

    Site any() {
        return on(Container.TOMCAT_11);
    }

    /** Requests a script that is written for the purpose. */
    Reply run(String script) {
        return run(any(), script);
    }

    static Reply run(Site site, String script) {
        return site.get(page(site, script));
    }

    /** Adds a script to the site and gives its path. */
    static String page(Site site, String script) {
        String name = "case" + Integer.toHexString(script.hashCode()) + ".bt";
        site.write(name, script);
        return "/" + name;
    }

    /** Sends the target exactly as given. */
    static Reply raw(Site site, String target) {
        try (RawConnection connection = site.connect()) {
            return connection.request("GET", target, "Connection: close").readReply();
        }
    }

    @Override
    public void close() {
        running.values().forEach(Site::close);
    }
}
