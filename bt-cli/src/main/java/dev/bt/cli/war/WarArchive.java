package dev.bt.cli.war;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.bt.cli.support.Bundled;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A WAR that is being put together from a site's files and our libraries. */
final class WarArchive {
    private static final String LIBRARIES = "WEB-INF/lib/";

    private final SortedMap<String, Path> contents;
    private final List<String> ownJars;
    private final List<String> summary = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final boolean addsPlugin;

    WarArchive(SortedMap<String, Path> site) {
        contents = new TreeMap<>(site);
        ownJars = site.keySet().stream()
                .filter(name -> name.startsWith(LIBRARIES))
                .map(name -> name.substring(LIBRARIES.length()))
                .toList();
        long files = site.keySet().stream().filter(name -> !name.endsWith("/")).count();
        summary.add("  " + files + (files == 1 ? " file" : " files") + " of the site");
        addsPlugin = ownJars.stream().noneMatch(name -> name.startsWith("bt-servlet"));
        if (addsPlugin) {
            summary.add("  BT: " + Bundled.PLUGIN);
        }
    }

    /** Adds the jars that the site does not bring itself. It warns, and adds none, if one is missing here. */
    void add(OptionalLibrary library) throws IOException {
        if (hasOwn(library.artifacts().get(0))) {
            return;
        }
        Path folder = Bundled.libraryFolder();
        List<String> jars = library.artifacts().stream()
                .filter(artifact -> !hasOwn(artifact))
                .map(artifact -> artifact + ".jar")
                .toList();
        for (String jar : jars) {
            if (!Files.isRegularFile(folder.resolve(jar))) {
                System.err.println("bt: the site may use " + library + ", but " + folder.resolve(jar)
                        + " is missing; copy the lib folder along with bt.jar, or give the library to the container");
                return;
            }
        }
        jars.forEach(jar -> contents.put(LIBRARIES + jar, folder.resolve(jar)));
        summary.add("  " + library + ": " + String.join(", ", jars));
        if (!library.notice().isEmpty()) {
            notices.add(library.notice());
        }
    }

    /** A site's copy may have a version in its name, and Connector/J's name used to end in {@code java}. */
    private boolean hasOwn(String artifact) {
        return ownJars.stream().anyMatch(name -> name.matches(Pattern.quote(artifact) + "(ava)?(-\\d.*)?\\.jar"));
    }

    /** Lines that say what it holds. */
    List<String> summary() {
        return Stream.concat(summary.stream(), notices.stream()).toList();
    }

    /** @param settings context parameters for its {@code web.xml} */
    void write(Path war, Map<String, String> settings) throws IOException {
        byte[] descriptor = SiteDescriptor.complete(contents.remove(SiteDescriptor.PATH), settings);
        // A container that watches the folder must never see half a WAR, and a failure must leave the old one.
        Path draft = war.resolveSibling(
                "." + war.getFileName() + "." + ProcessHandle.current().pid());
        try {
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                writeEntries(zip, descriptor);
            }
            Files.move(draft, war, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void writeEntries(ZipOutputStream zip, byte[] descriptor) throws IOException {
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
        if (addsPlugin) {
            zip.putNextEntry(new ZipEntry(LIBRARIES + Bundled.PLUGIN));
            try (InputStream plugin = Bundled.plugin()) {
                plugin.transferTo(zip);
            }
        }
    }
}
