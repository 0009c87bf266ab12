package dev.bt.bench;

import dev.bt.servlet.BtInitializer;
import jakarta.servlet.ServletException;
import jakarta.websocket.DeploymentException;
import jakarta.websocket.server.ServerContainer;
import jakarta.websocket.server.ServerEndpointConfig;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.webresources.StandardRoot;
import org.apache.jasper.servlet.JasperInitializer;
import org.apache.jasper.servlet.JspServlet;
import org.apache.tomcat.websocket.server.WsSci;

/** The same Tomcat for BT, JSP and the servlet. The arguments are the side, the site, a work folder and the port. */
public final class TomcatMain {
    /** The variable that makes JSP notice an edit at once, as BT always does. */
    public static final String LIVE_EDITS = "LIVE_EDITS";

    private TomcatMain() {}

    public static void main(String[] arguments) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[2]);
        tomcat.setPort(Integer.parseInt(arguments[3]));
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
        Context context = tomcat.addContext("", arguments[1]);
        context.addLifecycleListener(new Tomcat.FixContextListener());
        switch (arguments[0]) {
            case Options.BT -> {
                Tomcat.addServlet(context, "default", new DefaultServlet()).addMapping("/");
                context.addServletContainerInitializer(new BtInitializer(), null);
            }
            case "room" -> addRoom(context);
            case "jsp" -> addJsp(context);
            default -> {
                Wrapper pages = Tomcat.addServlet(context, "pages", new AsyncPages());
                pages.setAsyncSupported(true);
                pages.addMapping("/");
            }
        }
        tomcat.start();
        tomcat.getServer().await();
    }

    private static void addRoom(Context context) {
        // As in bt serve. With Tomcat's own size, 5,000 sockets would not fit the heap.
        System.setProperty("org.apache.tomcat.websocket.DEFAULT_BUFFER_SIZE", "1024");
        Tomcat.addServlet(context, "default", new DefaultServlet()).addMapping("/");
        context.addServletContainerInitializer(new WsSci(), null);
        context.addServletContainerInitializer(
                (classes, webapp) -> {
                    ServerContainer sockets = (ServerContainer) webapp.getAttribute(ServerContainer.class.getName());
                    try {
                        sockets.addEndpoint(ServerEndpointConfig.Builder.create(JavaRoom.class, "/{way}")
                                .build());
                    } catch (DeploymentException e) {
                        throw new ServletException(e);
                    }
                },
                null);
    }

    private static void addJsp(Context context) {
        context.addServletContainerInitializer(new JasperInitializer(), null);
        context.getJarScanner().setJarScanFilter((type, name) -> false);
        Wrapper jsp = Tomcat.addServlet(context, "jsp", JspServlet.class.getName());
        jsp.addMapping("*.jsp");
        if (System.getenv(LIVE_EDITS) == null) {
            jsp.addInitParameter("development", "false");
            return;
        }
        jsp.addInitParameter("modificationTestInterval", "0");
        context.setResources(new StandardRoot(context));
        context.getResources().setCachingAllowed(false);
    }
}
