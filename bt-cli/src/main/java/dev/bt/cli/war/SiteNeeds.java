package dev.bt.cli.war;

import dev.bt.servlet.internal.route.TemplateFiles;
import dev.bt.spi.EngineSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a site may use, judged by the words in its sources. A word in a comment counts too, which errs on the safe side. */
final class SiteNeeds {
    private static final Pattern DATABASE = Pattern.compile(OptionalLibrary.word("db|enqueue|schedule"));
    private static final Pattern DATA_FOLDER = Pattern.compile("\\bdata_dir\\b");
    private static final Pattern INCLUDED = Pattern.compile(
            "(?:include|include_once|render|defworker)[\\s(]+['\"`](?:[^'\"`\\n]*/)?([^'\"`/\\n]+)['\"`]");
    private static final Pattern DATABASE_URL = Pattern.compile("BT_(DB|MYSQL)_URL");
    private static final Pattern SERVER_URL = Pattern.compile("\\b(mysql|mariadb|postgres|postgresql):");
    private static final Pattern XML_COMMENT = Pattern.compile("(?s)<!--.*?-->");

    private final Set<OptionalLibrary> libraries = EnumSet.noneOf(OptionalLibrary.class);
    private final Set<String> includedNames = new HashSet<>();
    private String settings = "";
    private boolean usesDatabase;
    private boolean usesDataFolder;

    /** @param contents what is packed, by its name in the archive */
    SiteNeeds(Map<String, Path> contents) throws IOException {
        List<Path> others = new ArrayList<>();
        for (Map.Entry<String, Path> entry : contents.entrySet()) {
            Path file = entry.getValue();
            if (entry.getKey().equals(SiteDescriptor.PATH) || entry.getKey().equals("META-INF/context.xml")) {
                settings += XML_COMMENT.matcher(read(file)).replaceAll("");
            } else if (Files.isRegularFile(file)
                    && (entry.getKey().endsWith(".bt") || TemplateFiles.isTemplate(file))) {
                scanScript(file);
            } else if (Files.isRegularFile(file)) {
                others.add(file);
            }
        }
        scanIncluded(others);
        noteLibrariesIn(settings);
        if (usesDatabase && !SERVER_URL.matcher(settings).find()) {
            libraries.add(OptionalLibrary.SQLITE);
        }
    }

    /** A script may have any name, and may itself include more. */
    private void scanIncluded(List<Path> others) throws IOException {
        for (int before = -1; before != others.size(); ) {
            before = others.size();
            for (Iterator<Path> each = others.iterator(); each.hasNext(); ) {
                Path file = each.next();
                if (includedNames.contains(String.valueOf(file.getFileName()))) {
                    each.remove();
                    scanScript(file);
                }
            }
        }
    }

    private void scanScript(Path file) throws IOException {
        String source = read(file);
        noteLibrariesIn(source);
        usesDatabase |= DATABASE.matcher(source).find();
        usesDataFolder |= DATA_FOLDER.matcher(source).find();
        INCLUDED.matcher(source).results().forEach(include -> includedNames.add(include.group(1)));
    }

    private void noteLibrariesIn(String source) {
        Stream.of(OptionalLibrary.values())
                .filter(library -> library.isNamedIn(source))
                .forEach(libraries::add);
    }

    /** All the words are ASCII, and this charset refuses no byte. */
    private static String read(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    Set<OptionalLibrary> libraries() {
        return EnumSet.copyOf(libraries);
    }

    /** Whether it uses {@code db}, and leaves the choice of a database to the container. */
    boolean lacksDatabase() {
        return usesDatabase && !DATABASE_URL.matcher(settings).find();
    }

    /** Whether it keeps data, and leaves the choice of a folder to the container. */
    boolean lacksDataFolder() {
        return (usesDataFolder || lacksDatabase()) && !settings.contains(EngineSettings.DATA_DIR.key());
    }
}
