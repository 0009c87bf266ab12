package dev.bt.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.analysis.NameResolver;
import dev.bt.internal.analysis.Resolution;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.spi.tools.Finding;
import dev.bt.testing.Case;
import dev.bt.testing.CaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the checker to the project's own scripts: it must pass them as they are, and notice a misspelling in them. */
class RealCodeTest {
    private static final Path SAMPLE = Path.of("../bt-war-sample/src/main/webapp");
    private static final Path CASES = Path.of("../bt-test-support/src/main/resources/cases");
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```bt\\n(.*?)^```$(\\s*```output)?");
    private static final int MISSPELLINGS = 400;

    private record Spot(Path site, Path file, int offset, String name) {}

    @TempDir
    Path temporary;

    @Test
    void theSampleHasNoFindingAtAll() throws IOException {
        assertThat(Checks.sources(SAMPLE)).isNotEmpty();
        assertThat(Checks.of(SAMPLE)).map(Finding::description).isEmpty();
    }

    @Test
    void theManualsExamplesHaveNoError() throws IOException {
        List<String> errors = new ArrayList<>();
        for (Path example : manualExamples()) {
            errors.addAll(errorsIn(example));
        }
        assertThat(errors).isEmpty();
    }

    @Test
    void casesThatSucceedHaveNoError() throws IOException {
        List<String> errors = new ArrayList<>();
        int checked = 0;
        for (Path file : entries(CASES)) {
            for (Case each : CaseFile.read(file.getFileName().toString().replace(".cases", ""))) {
                if (each.error() == null && each.exchanges().stream().allMatch(exchange -> exchange.status() < 500)) {
                    Path folder = temporary.resolve("case" + checked++);
                    each.writeTo(folder);
                    errorsIn(folder).forEach(error -> errors.add(each.name() + ": " + error));
                }
            }
        }
        assertThat(checked).isPositive();
        assertThat(errors).isEmpty();
    }

    /** The names are those of variables, parameters, functions, classes and called methods, wherever they stand. */
    @Test
    void nineInTenMisspeltNamesAreFound() throws IOException {
        List<Path> sites = new ArrayList<>(manualExamples());
        Path sample = temporary.resolve("sample");
        Files.createDirectories(sample.resolve("WEB-INF"));
        for (Path file : Checks.sources(SAMPLE)) {
            Checks.write(sample.resolve(SAMPLE.relativize(file)), Files.readString(file));
        }
        sites.add(sample);
        List<Spot> spots = new ArrayList<>();
        for (Path site : sites) {
            for (Path file : Checks.sources(site)) {
                addSpots(site, file, spots);
            }
        }
        Random random = new Random(20);
        Collections.shuffle(spots, random);
        Map<Path, Set<String>> before = new HashMap<>();
        List<String> missed = new ArrayList<>();
        for (Spot spot : spots.subList(0, MISSPELLINGS)) {
            if (!before.containsKey(spot.site)) {
                before.put(spot.site, placedMessages(spot.site, Checks.sources(spot.site)));
            }
            String text = Files.readString(spot.file);
            String wrong = misspelt(spot.name, random);
            Files.writeString(
                    spot.file,
                    text.substring(0, spot.offset) + wrong + text.substring(spot.offset + spot.name.length()));
            Set<String> known = before.get(spot.site);
            if (known.containsAll(placedMessages(spot.site, List.of(spot.file)))
                    && known.containsAll(placedMessages(spot.site, Checks.sources(spot.site)))) {
                missed.add(wrong + " in "
                        + text.substring(text.lastIndexOf('\n', spot.offset) + 1)
                                .lines()
                                .findFirst()
                                .orElseThrow()
                                .strip()
                        + "\n");
            }
            Files.writeString(spot.file, text);
        }
        System.out.println("Found " + (MISSPELLINGS - missed.size()) + " of " + MISSPELLINGS + " misspelt names");
        assertThat(missed).hasSizeLessThanOrEqualTo(MISSPELLINGS / 10);
    }

    private static void addSpots(Path site, Path file, List<Spot> spots) throws IOException {
        Resolution unit = NameResolver.resolve(Parser.parseFile(Source.of("", Files.readString(file))));
        Map<Integer, String> names = new TreeMap<>();
        unit.writtenSymbols()
                .forEach(symbol ->
                        symbol.writes().forEach(write -> names.put(write.name().at(), symbol.name())));
        for (Expr node : unit.nodes()) {
            if (node instanceof Expr.Name name) {
                names.put(name.at(), name.text());
            } else if (node instanceof Expr.Call call && call.callee() instanceof Expr.Member method) {
                names.put(method.at(), method.name());
            }
        }
        names.forEach((offset, name) -> {
            if (unit.tree().source().text().startsWith(name, offset) && !name.equals("this")) {
                spots.add(new Spot(site, file, offset, name));
            }
        });
    }

    /** Drops, doubles or replaces one letter. The first stays, since it tells a constant from a variable. */
    private static String misspelt(String name, Random random) {
        if (name.length() < 3) {
            return name + name.charAt(name.length() - 1);
        }
        int at = 1 + random.nextInt(name.length() - 1);
        String letter = name.substring(at, at + 1);
        return name.substring(0, at)
                + List.of("", letter + letter, letter.equals("e") ? "a" : "e").get(random.nextInt(3))
                + name.substring(at + 1);
    }

    /** Without columns and suggestions, which an edit may change in a finding that was there before. */
    private static Set<String> placedMessages(Path site, List<Path> files) {
        return Checks.of(site, files).stream()
                .map(found -> found.line() + " " + found.message().split(";", 2)[0])
                .collect(Collectors.toSet());
    }

    /** Each in a folder of its own. One that is an excerpt gets the files and functions that it leaves to the reader. */
    private List<Path> manualExamples() throws IOException {
        List<Path> pages = new ArrayList<>(entries(Path.of("../docs")));
        pages.addAll(entries(Path.of("../docs/library")));
        pages.add(Path.of("../README.md"));
        List<Path> folders = new ArrayList<>();
        for (Path page : pages) {
            for (Matcher example = EXAMPLE.matcher(Files.readString(page)); example.find(); ) {
                Path folder = temporary.resolve(page.getFileName() + "-" + folders.size());
                boolean isTest = page.endsWith("testing.md")
                        || example.group(1).contains("browser()")
                        || example.group(1).contains("assert_equal(");
                Checks.write(folder.resolve(isTest ? "main_test.bt" : "main.bt"), example.group(1));
                if (example.group(2) == null && (!page.getParent().endsWith("library") || page.endsWith("jobs.md"))) {
                    completeExcerpt(folder, example.group(1));
                }
                folders.add(folder);
            }
        }
        assertThat(folders).isNotEmpty();
        return folders;
    }

    private static void completeExcerpt(Path folder, String code) throws IOException {
        for (Matcher path = Pattern.compile("'(?:@/|\\.\\./)?([\\w/-][\\w/.-]*\\.(?:bt|html))'")
                        .matcher(code);
                path.find(); ) {
            Path file = folder.resolve(path.group(1));
            if (!path.group(1).startsWith("/") && !Files.exists(file)) {
                Checks.write(file, "");
            }
        }
        // As in a site with Java code, a function that the excerpt does not define is then a warning.
        Files.createDirectories(folder.resolve("WEB-INF/classes"));
    }

    private static List<String> errorsIn(Path folder) throws IOException {
        return Checks.of(folder).stream()
                .filter(found -> found.severity() == Finding.Severity.ERROR)
                .map(found -> found.description() + "\n")
                .toList();
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().endsWith(".png"))
                    .sorted()
                    .toList();
        }
    }
}
