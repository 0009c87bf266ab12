package dev.bt.cli.server;

import dev.bt.servlet.BtFilter;
import dev.bt.servlet.internal.EngineStarter;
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
    public static Context deploy(EmbeddedTomcat tomcat, Path folder, Map<String, String> settings) {
        Context context = add(tomcat, folder);
        settings.forEach((name, value) -> {
            ApplicationParameter parameter = new ApplicationParameter();
            parameter.setName(name);
            parameter.setValue(value);
            parameter.setOverride(false);
            context.addApplicationParameter(parameter);
        });

        whenConfigured(context, () -> SavedSessions.keep(context));
        return context;
    }

    /** Here the settings win over every other source, and sessions stay in memory. */
    public static void deployIsolated(
            EmbeddedTomcat tomcat, Path folder, Map<String, String> settings, EngineStarter starter) {
        Context context = add(tomcat, folder);
        // BT.setting() would still read them.
        whenConfigured(context, () -> settings.keySet().forEach(context::removeParameter));
        context.addServletContainerInitializer(
                (classes, webapp) -> {
                    webapp.setAttribute(EngineStarter.ATTRIBUTE, starter);
                    new BtFilter(settings, List.of()).install(webapp);
                },
                null);
    }

    private static Context add(EmbeddedTomcat tomcat, Path folder) {
        Context context = tomcat.addWebapp(List.of());
        context.setDocBase(folder.toAbsolutePath().toString());
        StandardJarScanner scanner = new StandardJarScanner();
        scanner.setScanClassPath(false);
        context.setJarScanner(scanner);
        ContextConfig descriptor = new ContextConfig();
        descriptor.setDefaultWebXml(Constants.NoDefaultWebXml);
        context.addLifecycleListener(descriptor);
        whenConfigured(context, () -> addWhatTheDescriptorLacks(context));
        return context;
    }

    private static void whenConfigured(Context context, Runnable action) {
        context.addLifecycleListener(event -> {
            if (event.getType().equals(Lifecycle.CONFIGURE_START_EVENT)) {
                action.run();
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
