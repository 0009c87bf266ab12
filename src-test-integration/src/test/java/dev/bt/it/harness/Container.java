package dev.bt.it.harness;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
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
    TOMCAT_11("TomcatLauncher", null),
    TOMCAT_10("TomcatLauncher", "tomcat-10.jar"),
    JETTY_12("JettyLauncher", "jakarta.servlet-api.jar"),
    UNDERTOW_2("UndertowLauncher", "jakarta.servlet-api.jar");

    private static final List<Class<?>> SHARED = List.of(Launcher.class, Launcher.Running.class, Deployment.class);
    private static final Pattern HOLDS_TOMCAT_11 = Pattern.compile("tomcat-embed-core|bt-cli|jakarta.servlet-api");

    private final String launcher;
    private final @Nullable String ownJar;

    @SuppressWarnings("ImmutableEnumChecker") // Made once, by the first test that needs it.
    private @Nullable ClassLoader loader;

    Container(String launcher, @Nullable String ownJar) {
        this.launcher = launcher;
        this.ownJar = ownJar;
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
            loader = ownJar == null ? Container.class.getClassLoader() : isolated(Checkout.fetched(ownJar));
        }
        return loader;
    }

    private static ClassLoader isolated(Path ownJar) throws Exception {
        List<URL> urls = new ArrayList<>(List.of(ownJar.toUri().toURL()));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!HOLDS_TOMCAT_11.matcher(entry).find()) {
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
