package dev.bt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bt.testing.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each {@code bt} block of the manual that an {@code output} block follows. */
class ManualExamplesTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\S*)[^\\n]*\\n(.*?)^```$");

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<DynamicTest> tests = new ArrayList<>(examplesOf(ROOT.resolve("README.md")));
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            for (Path page : files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                tests.addAll(examplesOf(page));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static List<DynamicTest> examplesOf(Path page) throws IOException {
        String text = Files.readString(page);
        List<DynamicTest> tests = new ArrayList<>();
        String script = null;
        for (Matcher block = FENCED.matcher(text); block.find(); ) {
            if (script != null && block.group(1).equals("output")) {
                String place = page.getFileName() + ":"
                        + text.substring(0, block.start()).lines().count();
                tests.add(example(place, script, Case.withoutFinalLineBreaks(block.group(2))));
            }
            script = block.group(1).equals("bt") ? block.group(2) : null;
        }
        return tests;
    }

    private static DynamicTest example(String place, String script, String output) {
        return dynamicTest(
                place, () -> assertThat(Scripts.output(script)).as(place).isEqualTo(output));
    }
}
