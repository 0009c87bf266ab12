package dev.bt.cli.war;

import dev.bt.cli.support.Failures;
import dev.bt.cli.support.SiteFolder;
import dev.bt.spi.EngineSettings;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bt war DIR}. */
@Command(name = "war", description = "Pack a folder as a WAR for any servlet container.", sortOptions = false)
public final class WarCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The site.")
    Path folder = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The WAR to write. Default: the folder's name and .war.")
    @Nullable
    Path output;

    @Option(
            names = "--with",
            paramLabel = "LIBRARY",
            split = ",",
            description = "Also pack these: ${COMPLETION-CANDIDATES}.")
    List<OptionalLibrary> with = new ArrayList<>();

    @Option(
            names = "--without",
            paramLabel = "LIBRARY",
            split = ",",
            description = "Leave these out, even if the site names them.")
    List<OptionalLibrary> without = new ArrayList<>();

    @Option(
            names = "--data-dir",
            paramLabel = "PATH",
            description = "The folder on the server for the site's data (BT_DATA_DIR).")
    @Nullable
    String dataFolder;

    @Override
    public Integer call() throws IOException {
        Path site = SiteFolder.require(folder);
        Path named = output != null ? output : Path.of(Objects.toString(site.getFileName(), "ROOT") + ".war");
        if (Files.isDirectory(named)) {
            throw new IOException(named + " is a folder; name the file to write");
        }
        // The server may run another system, so this machine's idea of a path does not count.
        if (dataFolder != null && !dataFolder.matches("(/|\\\\\\\\|[A-Za-z]:[/\\\\]|\\$\\{).*")) {
            throw new IOException("--data-dir needs an absolute path on the server, but is '" + dataFolder + "'");
        }
        try {
            pack(site, named);
        } catch (FileSystemException e) {
            throw new IOException("cannot pack " + named + ": " + e.getFile() + ": " + Failures.reason(e), e);
        }
        return 0;
    }

    private void pack(Path site, Path named) throws IOException {
        Path parent = Objects.requireNonNull(named.toAbsolutePath().getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path war = parent.toRealPath().resolve(named.getFileName());
        SortedMap<String, Path> contents = SiteContents.of(site, war);
        SiteNeeds needs = new SiteNeeds(contents);
        Set<OptionalLibrary> libraries = needs.libraries();
        libraries.addAll(with);
        libraries.removeAll(without);
        WarArchive archive = new WarArchive(contents);
        for (OptionalLibrary library : libraries) {
            archive.add(library);
        }
        archive.write(war, dataFolder == null ? Map.of() : Map.of(EngineSettings.DATA_DIR.key(), dataFolder));
        System.out.println("Packed " + named);
        archive.summary().forEach(System.out::println);
        if (dataFolder == null && needs.lacksDataFolder()) {
            adviseOnData(String.valueOf(war.getFileName()).replaceFirst("\\.war$", ""), needs.lacksDatabase());
        }
    }

    private static void adviseOnData(String name, boolean lacksDatabase) {
        System.out.print("""

                The site needs a folder for its %s outside the WAR, since a redeploy erases the webapp.
                Make one that the container may write to. Then either pack again with --data-dir /var/lib/%2$s,
                or set BT_DATA_DIR in the container. For Tomcat, save this as conf/Catalina/localhost/%2$s.xml:
                  <Context><Parameter name="BT_DATA_DIR" value="/var/lib/%2$s" override="false"/></Context>
                """.formatted(lacksDatabase ? "database" : "data", name));
        if (lacksDatabase) {
            System.out.println(
                    "To use a database server instead, set BT_DB_URL there, and pack with --with postgres or --with mysql.");
        }
    }
}
