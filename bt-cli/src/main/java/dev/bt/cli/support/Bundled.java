package dev.bt.cli.support;

import dev.bt.servlet.internal.route.PackedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the build puts in or beside {@code bt.jar} for {@code serve} and {@code war}. */
public final class Bundled {
    public static final String PLUGIN = "bt-servlet-all.jar";

    /**
     * A database's driver, which its licence or its native code keeps out of our jar.
     *
     * @param prefix how the name of any copy of its jar starts
     */
    public record Driver(String jar, String prefix, String classFile) {}

    public static final List<Driver> DRIVERS = List.of(
            new Driver("mysql-connector-j.jar", "mysql-connector", "/com/mysql/cj/jdbc/Driver.class"),
            new Driver("postgresql.jar", "postgresql", "/org/postgresql/Driver.class"),
            new Driver("sqlite-jdbc.jar", "sqlite-jdbc", "/org/sqlite/JDBC.class"));

    private static final String FOLDER = "dev/bt/cli/bundled/";
    private static final String SAMPLE = "sample/";

    private Bundled() {}

    public static InputStream plugin() throws IOException {
        return find(PLUGIN).openStream();
    }

    /** A driver's jar, or null if this installation lacks it. */
    public static @Nullable InputStream driver(Driver wanted) throws IOException {
        URL driver = Bundled.class.getResource(wanted.classFile());
        return driver != null && driver.openConnection() instanceof JarURLConnection jar
                ? jar.getJarFileURL().openStream()
                : null;
    }

    /** Gives the sample site's folder, which it makes in {@code parent}. */
    public static Path unpackSample(Path parent) throws IOException {
        Path site = parent.resolve("sample");
        URL index = find(SAMPLE + "index.bt");
        if (!(index.openConnection() instanceof JarURLConnection connection)) {
            throw new IOException("only a packaged bt.jar holds the sample site");
        }
        PackedFiles.copyFromJar(connection, FOLDER + SAMPLE, site);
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
