package dev.bt.servlet.internal.route;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.BadSetting;
import jakarta.servlet.ServletContext;
import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the folder behind {@code BT_WEB_ROOT}. Packed files are copied out first. */
final class SiteFolders {
    private static final String FILE = "file:";
    private static final String CLASSPATH = "classpath:";

    private SiteFolders() {}

    static boolean isInWebapp(String root) {
        return !root.startsWith(FILE) && !root.startsWith(CLASSPATH);
    }

    /** A path within the webapp with one slash at each end. */
    static String slashed(String path) {
        String open = path.startsWith("/") ? path : "/" + path;
        return open.endsWith("/") ? open : open + "/";
    }

    /** The root's folder, which is {@code copy} if its files are packed. */
    static Path find(String root, ServletContext context, Path copy) throws IOException {
        Path folder;
        if (root.startsWith(FILE)) {
            folder = local(root);
        } else if (root.startsWith(CLASSPATH)) {
            folder = onClassPath(slashed(root.substring(CLASSPATH.length())).substring(1), context, copy);
        } else {
            folder = inWebapp(slashed(root), context, copy);
        }
        if (folder == null || !Files.isDirectory(folder)) {
            throw new BadSetting(
                    WebSettings.WEB_ROOT.key() + " must name a folder: a path in the webapp, 'file:' and a path,"
                            + " or 'classpath:' and a path. There is none at '" + root + "'");
        }
        return folder.toAbsolutePath().normalize();
    }

    /** The folder that a setting names, as a plain path or with {@code file:} before it. */
    private static Path local(String text) {
        if (!text.startsWith(FILE)) {
            return Path.of(text);
        }
        try {
            return Path.of(URI.create(text));
        } catch (IllegalArgumentException notAUri) {
            // People write spaces and relative paths after the scheme, which no URI has.
            return Path.of(text.substring(FILE.length()));
        }
    }

    private static @Nullable Path inWebapp(String path, ServletContext context, Path copy) throws IOException {
        String real = context.getRealPath(path);
        Set<String> listed = context.getResourcePaths(path);
        boolean isEmpty = listed == null || listed.isEmpty();
        // Spring Boot pairs an empty folder with resources that lie in jars.
        String[] unpacked = real == null ? null : new File(real).list();
        if (unpacked != null && (unpacked.length > 0 || isEmpty)) {
            return Path.of(real);
        }
        if (isEmpty && !path.equals("/")) {
            return null;
        }
        PackedFiles.copyFromWebapp(context, path, Files.createDirectories(copy));
        return copy;
    }

    private static @Nullable Path onClassPath(String name, ServletContext context, Path copy) throws IOException {
        URL url = context.getClassLoader().getResource(name);
        if (url == null) {
            return null;
        }
        if (!(url.openConnection() instanceof JarURLConnection connection)) {
            return local(url.toString());
        }
        PackedFiles.copyFromJar(connection, slashed(connection.getEntryName()).substring(1), copy);
        return copy;
    }
}
