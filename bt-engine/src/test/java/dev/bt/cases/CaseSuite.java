package dev.bt.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bt.Scripts;
import dev.bt.testing.Case;
import dev.bt.testing.CaseFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the command-line cases of one file. Cases with exchanges need a container and run with the servlet's tests. */
abstract class CaseSuite {
    private final String file;

    CaseSuite(String file) {
        this.file = file;
    }

    @TestFactory
    Stream<DynamicTest> cases() {
        return CaseFile.read(file).stream()
                .filter(one -> one.exchanges().isEmpty())
                .map(one -> dynamicTest(one.name(), () -> check(one)));
    }

    private static void check(Case expected) {
        Scripts script = Scripts.script("");
        expected.files().forEach(script::file);
        expected.env().forEach(script::env);
        Scripts.Ended ended = script.run();
        if (expected.error() == null) {
            assertThat(ended.error()).as(expected.name()).isNull();
        } else {
            assertThat(ended.error()).as("%s: the diagnostic", expected.name()).isNotNull();
            expected.error()
                    .forEach(line ->
                            assertThat(ended.error()).as(expected.name()).contains(line));
        }
        if (expected.stdout() != null) {
            assertThat(ended.output()).as(expected.name()).isEqualTo(expected.stdout());
        }
    }
}
