package dev.bt.it.harness;

import jakarta.servlet.ServletContainerInitializer;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.webresources.TomcatURLStreamHandlerFactory;
import org.apache.tomcat.util.modeler.Registry;

/** Embedded Tomcat, of whichever version its class loader holds. */
public final class TomcatLauncher implements Launcher {
    private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");

    static {
        TOMCAT_LOG.setLevel(Level.WARNING);
        // Both are one to a JVM, and this JVM runs two versions of Tomcat.
        TomcatURLStreamHandlerFactory.disable();
        Registry.disableRegistry();
    }

    @Override
    public Running start(Deployment deployment) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        // Tomcat remembers its first home in a system property and makes that folder again on later starts.
        System.setProperty("catalina.home", deployment.work().toString());
        tomcat.setBaseDir(deployment.work().toString());
        tomcat.setPort(0);
        Connector connector = tomcat.getConnector();
        connector.setProperty("address", "127.0.0.1");

        StandardContext context = (StandardContext)
                tomcat.addContext(deployment.contextPath(), deployment.root().toString());
        // These checks need JVM flags, and complain at every stop without them.
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesRmiTargets(false);
        context.setParentClassLoader(getClass().getClassLoader());
        context.addLifecycleListener(new Tomcat.FixContextListener());
        Wrapper files = Tomcat.addServlet(context, "default", new DefaultServlet());
        files.addMapping("/");
        Tomcat.addDefaultMimeTypeMappings(context);
        context.addWelcomeFile("index.bt");
        context.addWelcomeFile("index.html");
        // Tomcat's own initializers bring its WebSocket support.
        ServiceLoader.load(ServletContainerInitializer.class).stream()
                .filter(found -> found.type().getName().startsWith("org.apache.tomcat."))
                .forEach(found -> context.addServletContainerInitializer(found.get(), null));
        context.addServletContainerInitializer(new Installer(deployment), null);
        deployment.tuning().accept(context);

        try {
            tomcat.start();
            if (!context.getState().isAvailable()) {
                throw new LifecycleException("The webapp did not start");
            }
        } catch (LifecycleException e) {
            stop(tomcat);
            throw e;
        }
        return new Running(connector.getLocalPort(), () -> stop(tomcat));
    }

    private static void stop(Tomcat tomcat) throws LifecycleException {
        tomcat.stop();
        tomcat.destroy();
    }
}
