package dev.bt.cli.war;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.bt.cli.support.Bundled;
import dev.bt.cli.support.SiteFolder;
import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.spi.Project;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bt war DIR}. */
@Command(name = "war", description = "Pack a folder as a WAR for any servlet container.")
public final class WarCommand implements Callable<Integer> {
    private static final Set<String> LOCAL_FOLDERS = Set.of(".git", ".hg", ".svn", ".data");
    private static final Pattern ENVIRONMENT =
            Pattern.compile("\\.env(rc)?([^a-z].*)?|.*\\.env", Pattern.CASE_INSENSITIVE);
    private static final String LIBRARIES = "WEB-INF/lib/";

    @Parameters(paramLabel = "DIR", description = "The site.")
    Path folder = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The WAR to write. Default: the folder's name and .war.")
    @Nullable
    Path output;

    @Override
    public Integer call() throws IOException {
        Path site = SiteFolder.require(folder);
        Path named = output != null ? output : Path.of(Objects.toString(site.getFileName(), "ROOT") + ".war");
        if (Files.isDirectory(named)) {
            throw new IOException(named + " is a folder; name the file to write");
        }
        try {
            pack(site, named.toAbsolutePath());
        } catch (FileSystemException e) {
            // Its own message is often the path alone.
            String why = e instanceof AccessDeniedException ? "no permission" : "cannot be read or made";
            throw new IOException(
                    "cannot pack " + named + ": " + e.getFile() + ": " + Objects.requireNonNullElse(e.getReason(), why),
                    e);
        }
        System.out.println("Packed " + named);
        return 0;
    }

    private static void pack(Path site, Path target) throws IOException {
        Path parent = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path war = parent.toRealPath().resolve(target.getFileName());
        // A container that watches the folder must never see half a WAR, and a failure must leave the old one.
        Path draft = war.resolveSibling(
                "." + war.getFileName() + "." + ProcessHandle.current().pid());
        try {
            write(contents(site, war), draft);
            Files.move(draft, war, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The files and folders to pack, by their names in the archive. */
    private static SortedMap<String, Path> contents(Path site, Path war) throws IOException {
        SortedMap<String, Path> contents = new TreeMap<>();
        Files.walkFileTree(site, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (LOCAL_FOLDERS.contains(String.valueOf(folder.getFileName()))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                if (!folder.equals(site)) {
                    contents.put(Project.text(site.relativize(folder)) + "/", folder);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String name = Project.text(site.relativize(file));
                if (!attributes.isRegularFile()) {
                    // Packed as a copy, a link would publish its target, which may be a script or lie outside the site.
                    warn(name, "is a link or a special file");
                } else if (UrlPaths.isScriptCopy(String.valueOf(file.getFileName()))) {
                    warn(name, "looks like a backup of a script");
                } else if (ENVIRONMENT
                        .matcher(String.valueOf(file.getFileName()))
                        .matches()) {
                    warn(name, "may hold secrets; give settings to the container instead");
                } else if (!file.equals(war)) {
                    contents.put(name, file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return contents;
    }

    private static void warn(String name, String why) {
        System.err.println("bt: left out " + name + ", which " + why);
    }

    private static void write(SortedMap<String, Path> contents, Path war) throws IOException {
        byte[] descriptor = SiteDescriptor.complete(contents.remove(SiteDescriptor.PATH));
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(war)))) {
            for (var item : contents.entrySet()) {
                ZipEntry entry = new ZipEntry(item.getKey());
                entry.setLastModifiedTime(Files.getLastModifiedTime(item.getValue()));
                zip.putNextEntry(entry);
                if (!entry.isDirectory()) {
                    Files.copy(item.getValue(), zip);
                }
            }
            zip.putNextEntry(new ZipEntry(SiteDescriptor.PATH));
            zip.write(descriptor);
            if (!hasLibrary(contents, "bt-servlet")) {
                addLibrary(zip, Bundled.PLUGIN, Bundled.plugin());
            }
            for (Bundled.Driver driver : Bundled.DRIVERS) {
                InputStream jar = hasLibrary(contents, driver.prefix()) ? null : Bundled.driver(driver);
                if (jar != null) {
                    addLibrary(zip, driver.jar(), jar);
                }
            }
        }
    }

    private static boolean hasLibrary(SortedMap<String, Path> contents, String name) {
        return contents.keySet().stream().anyMatch(path -> path.startsWith(LIBRARIES + name));
    }

    private static void addLibrary(ZipOutputStream zip, String name, InputStream jar) throws IOException {
        try (jar) {
            zip.putNextEntry(new ZipEntry(LIBRARIES + name));
            jar.transferTo(zip);
        }
    }
}
