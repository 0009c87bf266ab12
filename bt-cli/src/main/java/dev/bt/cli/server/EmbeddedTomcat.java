package dev.bt.cli.server;

import dev.bt.servlet.internal.exchange.Handover;
import dev.bt.spi.BadSetting;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import jakarta.servlet.Servlet;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.catalina.Context;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.catalina.webresources.StandardRoot;
import org.apache.tomcat.util.modeler.Registry;
import org.xml.sax.SAXParseException;

/** One Tomcat on one port. It works in a temporary folder, which goes when it is closed. */
public final class EmbeddedTomcat implements AutoCloseable {
    private static final String ANY_HOST = "localhost.any";
    private static final List<String> TEXT_EXTENSIONS = List.of("html", "htm", "css", "js", "mjs", "txt", "csv");

    private final Tomcat tomcat = new Tomcat();
    private final List<Context> contexts = new ArrayList<>();
    private final Endpoint endpoint;
    private final Path home;
    private boolean closed;

    public EmbeddedTomcat(Endpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        Registry.disableRegistry();
        // Each WebSocket keeps six buffers' worth of this, which by default is 8 KiB. Longer messages pass in pieces.
        System.getProperties().putIfAbsent("org.apache.tomcat.websocket.DEFAULT_BUFFER_SIZE", "1024");
        Connector connector = endpoint.newConnector(settings);
        try {
            home = Files.createTempDirectory("bt-server");
        } catch (IOException e) {
            throw new Fault("cannot make a temporary folder for the server: " + e.getMessage(), e);
        }
        // Tomcat would otherwise make the folder of this JVM's first server again, after that one has gone.
        System.setProperty("catalina.home", home.toString());
        tomcat.setBaseDir(home.toString());
        tomcat.setHostname(ANY_HOST);
        tomcat.setConnector(connector);
    }

    /** Takes the client's address and scheme from the headers of a proxy at a loopback or private address. */
    public void trustProxy() {
        tomcat.getEngine().getPipeline().addValve(new RemoteIpValve());
    }

    /** A place for files that are needed only while the server runs. */
    public Path temporaryFolder() {
        return home;
    }

    /** Adds an empty webapp at the root of those hosts, or with none, of every host that no other webapp claims. */
    StandardContext addWebapp(List<String> hosts) {
        StandardContext context = new StandardContext();
        context.setPath("");
        StandardRoot resources = new StandardRoot(context);
        // With the cache, an edit would take five seconds to show.
        resources.setCachingAllowed(false);
        context.setResources(resources);
        context.setParentClassLoader(getClass().getClassLoader());
        // These guard a container that outlives its webapps, and complain without certain JVM flags.
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesRmiTargets(false);
        Tomcat.addDefaultMimeTypeMappings(context);
        for (String extension : TEXT_EXTENSIONS) {
            context.addMimeMapping(extension, context.findMimeMapping(extension) + ";charset=UTF-8");
        }
        // With TLS a connection may speak HTTP/2, and its buffers are large anyway.
        if (endpoint.certificate() == null) {
            context.addLifecycleListener(event -> {
                if (event.getType().equals(Lifecycle.CONFIGURE_START_EVENT)) {
                    context.getServletContext().setAttribute(Handover.ATTRIBUTE, true);
                }
            });
        }
        addHost(hosts.isEmpty() ? List.of(ANY_HOST) : hosts).addChild(context);
        contexts.add(context);
        return context;
    }

    /** Adds Tomcat's file servlet, or one made from it, with no mapping yet. */
    static Wrapper addFileServlet(Context context, String name, Servlet servlet) {
        Wrapper wrapper = Tomcat.addServlet(context, name, servlet);
        // It would otherwise convert text files from the machine's own encoding.
        wrapper.addInitParameter("fileEncoding", "UTF-8");
        return wrapper;
    }

    private StandardHost addHost(List<String> names) {
        StandardHost host = new StandardHost();
        host.setName(names.get(0));
        names.subList(1, names.size()).forEach(host::addAlias);
        host.setAutoDeploy(false);
        host.setCreateDirs(false);
        ErrorReportValve errors = new ErrorReportValve();
        errors.setShowReport(false);
        errors.setShowServerInfo(false);
        host.getPipeline().addValve(errors);
        tomcat.getEngine().addChild(host);
        return host;
    }

    /**
     * Gives the endpoint with the port that was bound.
     *
     * @throws Fault if the server cannot start; it has been closed by then
     */
    public Endpoint start() {
        try (StartupLog log = new StartupLog()) {
            try {
                tomcat.start();
                if (!contexts.stream().allMatch(context -> context.getState().isAvailable())) {
                    throw new LifecycleException("its configuration is not valid");
                }
            } catch (LifecycleException e) {
                Fault fault = explain(Objects.requireNonNullElse(log.failure(), e));
                close();
                throw fault;
            }
            log.release();
        }
        return endpoint.withPort(tomcat.getConnector().getLocalPort());
    }

    private Fault explain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof BadSetting) && !(cause instanceof Fault)) {
            cause = cause.getCause();
        }
        String why =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        if (cause instanceof BadSetting) {
            return new Fault(why, failure);
        }
        if (cause instanceof BindException) {
            return new Fault("cannot listen on " + endpoint.address() + ": " + why, failure);
        }
        if (cause instanceof SAXParseException xml) {
            return new Fault(xml.getSystemId() + ":" + xml.getLineNumber() + ": " + why, failure);
        }
        boolean isTls = endpoint.certificate() != null && contexts.stream().noneMatch(Context::getConfigured);
        return new Fault(
                (isTls ? "cannot use the certificate and its key: " : "the site cannot start: ") + why, failure);
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            tomcat.stop();
            tomcat.destroy();
        } catch (LifecycleException e) {
            ScriptRuntime.log().log(Level.DEBUG, "The server did not stop cleanly", e);
        }
        ExpandWar.delete(home.toFile());
    }
}
