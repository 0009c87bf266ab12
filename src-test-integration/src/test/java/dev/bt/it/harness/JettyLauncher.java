package dev.bt.it.harness;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.jetty.ee10.webapp.WebAppContext;
import org.eclipse.jetty.ee10.websocket.jakarta.server.config.JakartaWebSocketServletContainerInitializer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Embedded Jetty, with the defaults that it gives a deployed webapp. */
public final class JettyLauncher implements Launcher {
    private static final Logger JETTY_LOG = Logger.getLogger("org.eclipse.jetty");

    static {
        JETTY_LOG.setLevel(Level.WARNING);
    }

    @Override
    public Running start(Deployment deployment) throws Exception {
        Server server = new Server();
        ServerConnector connector = new ServerConnector(server, 1, 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);

        WebAppContext webapp = new WebAppContext();
        webapp.setContextPath(deployment.contextPath().isEmpty() ? "/" : deployment.contextPath());
        webapp.setBaseResourceAsPath(deployment.root());
        webapp.setTempDirectory(deployment.work().toFile());
        webapp.setParentLoaderPriority(true);
        webapp.setThrowUnavailableOnStartupException(true);
        webapp.setOverrideDescriptor(getClass().getResource("welcome-files.xml").toExternalForm());
        JakartaWebSocketServletContainerInitializer.configure(webapp, null);
        webapp.addServletContainerInitializer(new Installer(deployment));
        server.setHandler(webapp);

        try {
            server.start();
        } catch (Exception e) {
            server.stop();
            throw e;
        }
        return new Running(connector.getLocalPort(), () -> {
            // As in an undeploy, the webapp stops while the connections are still open.
            webapp.stop();
            server.stop();
        });
    }
}
