package dev.bt.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bt.spi.tools.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@code findings.txt}. There {@code ===} opens a site whose first file is {@code main.bt}, and {@code --- PATH} opens
 * another file. A line that must be reported ends with {@code ### error: text} or {@code ### warning: text}. Every other
 * line is a near miss, and must not be.
 */
class FindingsTest {
    @TempDir
    Path temporary;

    @TestFactory
    Stream<DynamicTest> sites() throws IOException {
        String all = Files.readString(Path.of("src/test/resources/findings.txt"));
        return Stream.of(all.split("(?m)^=== "))
                .skip(1)
                .map(site -> site.split("\n", 2))
                .map(site -> dynamicTest(site[0], () -> check(site[0], "main.bt\n" + site[1])));
    }

    private void check(String name, String site) throws IOException {
        Path folder = Files.createTempDirectory(temporary, "site");
        Map<Path, List<String>> files = new LinkedHashMap<>();
        for (String section : site.split("(?m)^--- ", -1)) {
            String[] parts = section.split("\n", 2);
            Checks.write(folder.resolve(parts[0]), parts[1].replaceAll(" ### .*", ""));
            files.put(folder.resolve(parts[0]), parts[1].lines().toList());
        }
        files.keySet().retainAll(Checks.sources(folder));
        files.forEach((file, lines) -> {
            List<String> expected = new ArrayList<>();
            List<String> actual = new ArrayList<>();
            for (int i = 0; i < lines.size(); i++) {
                if (lines.get(i).contains(" ### ")) {
                    expected.add((i + 1) + " " + lines.get(i).split(" ### ", 2)[1]);
                }
            }
            for (Finding found : Checks.of(folder, List.of(file))) {
                String start = found.line() + " " + found.severity().name().toLowerCase(Locale.ROOT) + ": ";
                actual.add(expected.stream()
                        .filter(mark ->
                                mark.startsWith(start) && found.message().contains(mark.substring(start.length())))
                        .findFirst()
                        .orElse(start + found.message()));
            }
            assertThat(actual).as("%s: %s", name, folder.relativize(file)).isEqualTo(expected);
        });
    }
}
