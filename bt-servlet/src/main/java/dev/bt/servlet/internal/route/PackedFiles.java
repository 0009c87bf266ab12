package dev.bt.servlet.internal.route;

import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Copies a folder out of a WAR or a jar, since scripts work on real files. A folder's name ends with a slash. */
public final class PackedFiles {
    private static final Set<String> JAVA_FOLDERS =
            Set.of("/WEB-INF/lib/", "/WEB-INF/classes/", "/WEB-INF/lib-provided/");

    private PackedFiles() {}

    static void copyFromWebapp(ServletContext context, String folder, Path target) throws IOException {
        for (String path : Objects.requireNonNullElse(context.getResourcePaths(folder), Set.<String>of())) {
            Path copy = inside(target, path.substring(folder.length()));
            if (!path.endsWith("/")) {
                try (InputStream content = context.getResourceAsStream(path)) {
                    if (content != null) {
                        Files.copy(content, copy);
                    }
                }
            } else if (!JAVA_FOLDERS.contains(path)) {
                copyFromWebapp(context, path, Files.createDirectories(copy));
            }
        }
    }

    /** Copies from the jar that the connection leads into, which must not be connected yet. */
    public static void copyFromJar(JarURLConnection connection, String folder, Path target) throws IOException {
        connection.setUseCaches(false);
        try (JarFile jar = connection.getJarFile()) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && entry.getName().startsWith(folder)) {
                    Path file = inside(target, entry.getName().substring(folder.length()));
                    Files.createDirectories(file.getParent());
                    try (InputStream content = jar.getInputStream(entry)) {
                        Files.copy(content, file);
                    }
                }
            }
        }
    }

    private static Path inside(Path folder, String name) throws IOException {
        Path path = folder.resolve(name).normalize();
        if (!path.startsWith(folder.normalize())) {
            throw new IOException("the packed file '" + name + "' lies outside its folder");
        }
        return path;
    }
}
