package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Deadline;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One file of a folder of migrations.
 *
 * @param text without a byte order mark and with plain line feeds, so that another editor or system changes nothing
 */
record MigrationFile(String name, String text) {
    private static final int LONGEST_NUMBER = 32;
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    /** In the order of their names, in which numbers count by their value. */
    static List<MigrationFile> allIn(String given, Run run) {
        Path folder = run.files().checked(run.files().resolve(given), Project.Access.INCLUDE);
        try (Deadline.Wait ignored = run.deadline().beginWait();
                Stream<Path> files = Files.list(folder)) {
            return files.filter(MigrationFile::isMigration)
                    .map(file -> read(run.files().checked(file, Project.Access.INCLUDE)))
                    .sorted(Comparator.comparing(MigrationFile::paddedName).thenComparing(MigrationFile::name))
                    .toList();
        } catch (IOException e) {
            throw new Fault("migrate() needs a folder of .sql files, but cannot list '"
                    + run.project().relative(folder) + "'");
        }
    }

    /** Otherwise a new database would get {@code 10.sql} before {@code 2.sql}, unlike one that has had them one by one. */
    private String paddedName() {
        return NUMBER.matcher(name)
                .replaceAll(number ->
                        "0".repeat(Math.max(0, LONGEST_NUMBER - number.group().length())) + number.group());
    }

    private static boolean isMigration(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.toLowerCase(Locale.ROOT).endsWith(".sql") && !name.startsWith(".") && !Files.isDirectory(file);
    }

    private static MigrationFile read(Path file) {
        String name = String.valueOf(file.getFileName());
        try {
            return new MigrationFile(
                    name, Files.readString(file).replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
        } catch (CharacterCodingException e) {
            throw new Fault("the migration " + name + " is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw new Fault("the migration " + name + " cannot be read");
        }
    }

    /** Databases store this, so it must never change. Editors add and remove space at the end. */
    String checksum() {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(text.stripTrailing().getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
