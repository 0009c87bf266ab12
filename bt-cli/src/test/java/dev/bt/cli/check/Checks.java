package dev.bt.cli.check;

import static org.assertj.core.api.Assertions.fail;

import dev.bt.spi.host.FileChecker;
import dev.bt.spi.tools.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Checks folders as {@code bt check} does. */
final class Checks {
    private static final FileChecker CHECKER = new FileChecker(ToolEngine.start(), ToolEngine.setup(List.of()));

    private Checks() {}

    static List<Path> sources(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().endsWith(".bt") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        }
    }

    static List<Finding> of(Path folder) throws IOException {
        return of(folder, sources(folder));
    }

    static List<Finding> of(Path folder, List<Path> files) {
        return CHECKER
                .check(files, List.of(folder), (file, failure) -> fail(file.toString(), failure))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
