package dev.bt.it.harness;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The embedded containers. All run in this JVM. Tomcat 11 shares its classes with the tests; each of the others has a
 * class loader of its own, with its own servlet API and its own copy of BT.
 */
public enum Container {
    TOMCAT_11("TomcatLauncher", ""),
    TOMCAT_10("TomcatLauncher", "tomcat-10*.jar"),
    JETTY_12("JettyLauncher", "jakarta.servlet-api.jar"),
    /** It has no Jakarta WebSocket, not even the API. */
    UNDERTOW_2("UndertowLauncher", "jakarta.servlet-api.jar");

    private static final List<Class<?>> SHARED = List.of(Launcher.class, Launcher.Running.class, Deployment.class);
    private static final Pattern HOLDS_TOMCAT_11 =
            Pattern.compile("tomcat-embed-(core|websocket)|bt-cli|jakarta.servlet-api");

    private final String launcher;
    private final String ownJars;

    @SuppressWarnings("ImmutableEnumChecker") // Made once, by the first test that needs it.
    private @Nullable ClassLoader loader;

    Container(String launcher, String ownJars) {
        this.launcher = launcher;
        this.ownJars = ownJars;
    }

    Launcher.Running start(Deployment deployment) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader());
        try {
            Class<?> type = loader().loadClass(Container.class.getPackageName() + "." + launcher);
            return type.asSubclass(Launcher.class)
                    .getConstructor()
                    .newInstance()
                    .start(deployment);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    private synchronized ClassLoader loader() throws Exception {
        if (loader == null) {
            loader = ownJars.isEmpty() ? Container.class.getClassLoader() : isolated();
        }
        return loader;
    }

    private ClassLoader isolated() throws Exception {
        List<URL> urls = new ArrayList<>();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Checkout.fetched(""), ownJars)) {
            for (Path jar : jars) {
                urls.add(jar.toUri().toURL());
            }
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            boolean isJettys = entry.contains("jakarta.websocket") || entry.contains("jetty-ee10-websocket");
            if (!HOLDS_TOMCAT_11.matcher(entry).find() && (this == JETTY_12 || !isJettys)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                for (Class<?> shared : SHARED) {
                    if (shared.getName().equals(name)) {
                        return shared;
                    }
                }
                return super.findClass(name);
            }
        };
    }
}
