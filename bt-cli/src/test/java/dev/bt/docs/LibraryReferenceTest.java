package dev.bt.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bt.annot.InRequest;
import dev.bt.cli.testing.TestModule;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.platform.CommandCall;
import dev.bt.internal.platform.Units;
import dev.bt.internal.platform.Wiring;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.servlet.internal.WebModule;
import dev.bt.spi.Outcome;
import dev.bt.testing.Case;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code docs/library} to the declarations. With {@code -DupdateDocs} it rewrites the pages first. */
class LibraryReferenceTest {
    private static final Path PAGES = Path.of("../docs/library");
    private static final List<Declaration> BUILTINS = declarations();

    private static List<Declaration> declarations() {
        Platform platform = platform(
                Stream.of(new WebModule(), new TestModule())
                        .flatMap(module -> module.builtins().stream())
                        .toList(),
                System.out);
        try (platform) {
            return platform.builtins().declarations();
        }
    }

    private static Platform platform(List<Class<?>> moreBuiltins, PrintStream console) {
        return new Wiring(List.of())
                .platform(new Wiring(List.of()).settings(Map.of(), Map.of()), System.getenv(), moreBuiltins, console);
    }

    private static List<Path> pageFiles() throws IOException {
        try (Stream<Path> files = Files.list(PAGES)) {
            return files.toList();
        }
    }

    @Test
    void thePagesAreUpToDate() throws IOException {
        Map<String, String> pages = new LibraryReference(BUILTINS).pages();
        if (System.getProperty("updateDocs") != null) {
            for (Path old : pageFiles()) {
                Files.delete(old);
            }
            for (Map.Entry<String, String> page : pages.entrySet()) {
                Files.writeString(PAGES.resolve(page.getKey()), page.getValue());
            }
        }
        String advice = "out of date; run ./mvnw -Dquick test -Dtest=LibraryReferenceTest -DupdateDocs -pl bt-cli -am";
        assertThat(pageFiles())
                .map(file -> file.getFileName().toString())
                .as(advice)
                .containsExactlyInAnyOrderElementsOf(pages.keySet());
        pages.forEach((name, text) ->
                assertThat(PAGES.resolve(name)).as(advice).usingCharset(UTF_8).hasContent(text));
    }

    @Test
    void everyBuiltinIsDocumentedAndEveryRejectionExplained() {
        assertThat(BUILTINS)
                .filteredOn(builtin -> builtin.doc().isBlank()
                        || (builtin.inRequest() == InRequest.REJECTED
                                && builtin.rejection().isBlank()))
                .map(LibraryReference::qualifiedName)
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path folders) {
        return BUILTINS.stream()
                .filter(builtin -> !builtin.example().isEmpty())
                .map(builtin -> dynamicTest(LibraryReference.qualifiedName(builtin), () -> check(builtin, folders)));
    }

    /** An example that states no output needs a server, a device or a request, so it is only compiled. */
    private static void check(Declaration builtin, Path folders) throws IOException {
        if (builtin.prints().isEmpty()) {
            Units.of(Parser.parseFile(Source.of(Case.MAIN, builtin.example())));
            return;
        }
        Path script = Files.createTempDirectory(folders, "example").resolve(Case.MAIN);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (Platform platform = platform(List.of(), new PrintStream(printed, true, UTF_8))) {
            if (new CommandCall(platform, Files.writeString(script, builtin.example())).await()
                    instanceof Outcome.Failed failed) {
                throw new AssertionError(
                        LibraryReference.qualifiedName(builtin) + ": "
                                + Diagnostics.of(failed.cause()).text(),
                        failed.cause());
            }
        }
        assertThat(Case.withoutFinalLineBreaks(printed.toString(UTF_8)))
                .as(LibraryReference.qualifiedName(builtin))
                .isEqualTo(Case.withoutFinalLineBreaks(builtin.prints()));
    }
}
