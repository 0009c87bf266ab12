package dev.bt.servlet.internal.route;

import dev.bt.runtime.BadSetting;
import dev.bt.runtime.Setting;
import jakarta.servlet.ServletContext;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Finds the folder behind {@code BT_WEB_ROOT}. Scripts work on real files, so packed ones are copied out first. */
final class Folders {
    private static final String FILE = "file:";
    private static final String CLASSPATH = "classpath:";
    private static final Set<String> JAVA_FOLDERS =
            Set.of("/WEB-INF/lib/", "/WEB-INF/classes/", "/WEB-INF/lib-provided/");

    private Folders() {}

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
                    Setting.WEB_ROOT.key() + " must name a folder: a path in the webapp, 'file:' and a path,"
                            + " or 'classpath:' and a path. There is none at '" + root + "'");
        }
        return folder.toAbsolutePath().normalize();
    }

    /** The folder that a setting names, as a plain path or with {@code file:} before it. */
    static Path local(String text) {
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
        copyResources(context, path, Files.createDirectories(copy));
        return copy;
    }

    private static void copyResources(ServletContext context, String folder, Path target) throws IOException {
        for (String path : Objects.requireNonNullElse(context.getResourcePaths(folder), Set.<String>of())) {
            Path copy = inside(target, path.substring(folder.length()));
            if (!path.endsWith("/")) {
                try (InputStream content = context.getResourceAsStream(path)) {
                    if (content != null) {
                        Files.copy(content, copy);
                    }
                }
            } else if (!JAVA_FOLDERS.contains(path)) {
                copyResources(context, path, Files.createDirectories(copy));
            }
        }
    }

    private static @Nullable Path onClassPath(String name, ServletContext context, Path copy) throws IOException {
        URL url = context.getClassLoader().getResource(name);
        if (url == null) {
            return null;
        }
        if (!(url.openConnection() instanceof JarURLConnection connection)) {
            return local(url.toString());
        }
        connection.setUseCaches(false);
        String folder = slashed(connection.getEntryName()).substring(1);
        try (JarFile jar = connection.getJarFile()) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && entry.getName().startsWith(folder)) {
                    Path file = inside(copy, entry.getName().substring(folder.length()));
                    Files.createDirectories(file.getParent());
                    try (InputStream content = jar.getInputStream(entry)) {
                        Files.copy(content, file);
                    }
                }
            }
        }
        return copy;
    }

    private static Path inside(Path folder, String name) throws IOException {
        Path path = folder.resolve(name).normalize();
        if (!path.startsWith(folder)) {
            throw new IOException("the packed file '" + name + "' lies outside its folder");
        }
        return path;
    }
}
