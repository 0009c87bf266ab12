package dev.bt.cli.support;

import dev.bt.servlet.internal.route.PackedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;

/** What the build puts in or beside {@code bt.jar} for {@code serve} and {@code war}. */
public final class Bundled {
    public static final String PLUGIN = "bt-servlet-all.jar";

    private static final String FOLDER = "dev/bt/cli/bundled/";
    private static final String SAMPLE = "sample/";

    private Bundled() {}

    public static InputStream plugin() throws IOException {
        return find(PLUGIN).openStream();
    }

    /** The folder of the optional libraries, which their licences or native code keep out of our jar. */
    public static Path libraryFolder() throws IOException {
        try {
            return Path.of(Bundled.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolveSibling("lib");
        } catch (URISyntaxException e) {
            throw new IOException("cannot tell where bt.jar is: " + e.getMessage(), e);
        }
    }

    /** Gives the sample site's folder, which it makes in {@code parent}. */
    public static Path unpackSample(Path parent) throws IOException {
        Path site = parent.resolve("sample");
        URL entry = find(SAMPLE + "_app.bt");
        if (!(entry.openConnection() instanceof JarURLConnection connection)) {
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
