package dev.bt.cli.server;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.catalina.Context;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Constants;
import org.apache.catalina.startup.ContextConfig;
import org.apache.tomcat.util.descriptor.web.ApplicationParameter;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** Deploys a folder as a container would deploy its WAR, so its {@code WEB-INF/web.xml} counts if it has one. */
public final class FolderWebapp {
    /** What a site of its own serves for a folder. */
    public static final List<String> WELCOME_FILES = List.of("index.bt", "index.html");

    private FolderWebapp() {}

    /** The settings win over the context parameters of {@code web.xml} */
    public static void deploy(EmbeddedTomcat tomcat, Path folder, Map<String, String> settings) {
        Context context = tomcat.addWebapp(List.of());
        context.setDocBase(folder.toAbsolutePath().toString());
        settings.forEach((name, value) -> {
            ApplicationParameter parameter = new ApplicationParameter();
            parameter.setName(name);
            parameter.setValue(value);
            parameter.setOverride(false);
            context.addApplicationParameter(parameter);
        });

        StandardJarScanner scanner = new StandardJarScanner();
        scanner.setScanClassPath(false);
        context.setJarScanner(scanner);
        ContextConfig descriptor = new ContextConfig();
        descriptor.setDefaultWebXml(Constants.NoDefaultWebXml);
        context.addLifecycleListener(descriptor);
        context.addLifecycleListener(event -> {
            if (event.getType().equals(Lifecycle.CONFIGURE_START_EVENT)) {
                addWhatTheDescriptorLacks(context);
                SavedSessions.keep(context);
            }
        });
    }

    private static void addWhatTheDescriptorLacks(Context context) {
        for (String name : WELCOME_FILES) {
            if (!context.findWelcomeFile(name)) {
                context.addWelcomeFile(name);
            }
        }
        if (context.findServletMapping("/") == null) {
            EmbeddedTomcat.addFileServlet(context, "default", new DefaultServlet())
                    .addMapping("/");
        }
    }
}
