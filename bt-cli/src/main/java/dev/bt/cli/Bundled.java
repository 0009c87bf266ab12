package dev.bt.cli;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** What the build puts in or beside {@code bt.jar} for {@code serve} and {@code war}. */
final class Bundled {
    static final String PLUGIN = "bt-servlet-all.jar";
    static final String DRIVER = "mysql-connector-j.jar";

    private static final String FOLDER = "dev/bt/cli/bundled/";
    private static final String SAMPLE = "sample/";

    private Bundled() {}

    static InputStream plugin() throws IOException {
        return find(PLUGIN).openStream();
    }

    /** The MySQL driver's jar, or null if this installation has none. Its licence keeps it out of ours. */
    static @Nullable InputStream driver() throws IOException {
        URL driver = Bundled.class.getResource("/com/mysql/cj/jdbc/Driver.class");
        return driver != null && driver.openConnection() instanceof JarURLConnection jar
                ? jar.getJarFileURL().openStream()
                : null;
    }

    /** Gives the sample site's folder, which it makes in {@code parent}. */
    static Path unpackSample(Path parent) throws IOException {
        Path site = parent.resolve("sample");
        URL index = find(SAMPLE + "index.bt");
        if (!(index.openConnection() instanceof JarURLConnection connection)) {
            throw new IOException("only a packaged bt.jar holds the sample site");
        }
        connection.setUseCaches(false);
        try (JarFile jar = connection.getJarFile()) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && entry.getName().startsWith(FOLDER + SAMPLE)) {
                    Path file = site.resolve(entry.getName().substring(FOLDER.length() + SAMPLE.length()));
                    Files.createDirectories(file.getParent());
                    Files.copy(jar.getInputStream(entry), file);
                }
            }
        }
        return site;
    }

    private static URL find(String name) throws IOException {
        URL url = Bundled.class.getResource("/" + FOLDER + name);
        if (url == null) {
            throw new IOException("this build of bt lacks " + name + "; build it with ./mvnw package");
        }
        return url;
    }
}
