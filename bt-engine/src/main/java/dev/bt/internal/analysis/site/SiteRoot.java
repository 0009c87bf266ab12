package dev.bt.internal.analysis.site;

import dev.bt.spi.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder whose files may load each other.
 *
 * @param descriptor the text of its {@code web.xml}, or null if it has none
 */
public record SiteRoot(Path folder, @Nullable String descriptor) {
    private static final String WEB_INF = "WEB-INF";
    private static final Pattern STARTUP =
            Pattern.compile("BT_WEB_STARTUP\\s*</param-name>\\s*<param-value>\\s*/?([^<\\s]+)");
    private static final Set<String> NO_SOURCES = Set.of("node_modules", "target", "build");

    /** A lone script may lie in a home folder, which must not be searched to its end. */
    private static final int MOST_ENTRIES = 20_000;

    /** The webapp that the file is in; else the first of the folders that holds it; else its own public folder. */
    static Path folderOf(Path file, Collection<Path> folders) {
        Path own = Objects.requireNonNullElse(file.getParent(), file);
        for (Path folder = own; folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve(WEB_INF))) {
                return folder;
            }
        }
        Path root = folders.stream().filter(file::startsWith).findFirst().orElse(own);
        for (Path folder = root; folder.getParent() != null; folder = folder.getParent()) {
            if (String.valueOf(folder.getFileName()).startsWith("_")) {
                root = folder.getParent();
            }
        }
        return root;
    }

    static SiteRoot at(Path folder) {
        try {
            return new SiteRoot(
                    folder, Files.readString(folder.resolve(WEB_INF).resolve("web.xml"), StandardCharsets.ISO_8859_1));
        } catch (IOException none) {
            return new SiteRoot(folder, null);
        }
    }

    public boolean sets(String setting) {
        return descriptor != null && descriptor.contains(setting);
    }

    /** Whether the {@code web.xml} names that script as the one to run at start-up. */
    boolean isStartup(Path script) {
        Matcher named = STARTUP.matcher(Objects.requireNonNullElse(descriptor, ""));
        return named.find() && Project.text(script).endsWith("/" + named.group(1));
    }

    /** Whether Java code comes with the site, in a WAR's folders or beside it in a Maven or Gradle project. */
    public boolean hasJavaCode() {
        for (Path above = folder; above != null; above = above.getParent()) {
            if (above.endsWith("src/main")) {
                return Files.isDirectory(above.resolve("java")) || Files.isDirectory(above.resolve("kotlin"));
            }
        }
        return Files.isDirectory(folder.resolve(WEB_INF).resolve("classes"));
    }

    /** Whether a URL would run that script, if this folder is served. */
    public boolean isPublic(Path script) {
        String path = "/" + Project.text(folder.relativize(script));
        return path.endsWith(".bt")
                && Stream.of("/_", "/.", "/WEB-INF/", "/META-INF/").noneMatch(path::contains);
    }

    /** The {@code .bt} files below it, nearest first. */
    List<Path> scripts() {
        List<Path> scripts = new ArrayList<>();
        Deque<Path> folders = new ArrayDeque<>(List.of(folder));
        int entries = 0;
        while (!folders.isEmpty() && entries < MOST_ENTRIES) {
            for (Path entry : entriesOf(folders.remove())) {
                entries++;
                String name = String.valueOf(entry.getFileName());
                if (name.endsWith(".bt")) {
                    scripts.add(entry);
                } else if (!name.startsWith(".")
                        && !NO_SOURCES.contains(name)
                        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    folders.add(entry);
                }
            }
        }
        return scripts;
    }

    /** Nothing, if the folder cannot be read. */
    public static List<Path> entriesOf(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.limit(MOST_ENTRIES).sorted().toList();
        } catch (IOException | UncheckedIOException unreadable) {
            return List.of();
        }
    }
}
