package dev.bt.cli.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyntaxFindingsTest {
    @TempDir
    Path folder;

    private List<String> findings(String code) throws IOException {
        Files.write(folder.resolve("a.bt"), code.getBytes(ISO_8859_1));
        return Checks.of(folder).stream()
                .map(found -> found.line() + ":" + found.column() + " " + found.severity())
                .toList();
    }

    @Test
    void oneCheckReportsEveryKindOfMistakeInOrder() throws IOException {
        assertThat(findings("""
                break
                x = )
                pause()
                A = 1; A = 2
                r = /(/
                `${1 +} ${continue} ${(/[/)}`
                """))
                .containsExactly(
                        "1:1 ERROR",
                        "2:5 ERROR",
                        "3:1 WARNING",
                        "4:8 ERROR",
                        "5:5 ERROR",
                        "6:7 ERROR",
                        "6:11 ERROR",
                        "6:24 ERROR");
    }

    @Test
    void aLocalHidesABuiltinOnlyInItsFunction() throws IOException {
        assertThat(findings("fn f(pause) { pause() }\nfn g() { let pause = f }\npause()"))
                .containsExactly("3:1 WARNING");
    }

    @Test
    void localsOfOneNameAreTracedApart() throws IOException {
        assertThat(findings("fn f() { let p = {}; p.output() }\nfn g() { let p = process('ls'); p.output() }"))
                .containsExactly("2:35 WARNING");
    }

    @Test
    void aFileInAnotherEncodingIsOneError() throws IOException {
        assertThat(findings("x = 'caf\u00e9'")).containsExactly("1:9 ERROR");
    }

    @Test
    void everyMistakeInBlocksIsReportedAtItsPlace() throws IOException {
        assertThat(findings("""
                # TPL
                ${#for row in}
                  ${#if row.a row.b}${1 +}${#end}
                  ${#let Total = 1}${#each x}
                ${#end}
                ${#else} ${name <b> ${#break}
                ${#if /(/.test(a)}${pause()}
                """))
                .containsExactly(
                        "2:14 ERROR",
                        "3:15 ERROR",
                        "3:26 ERROR",
                        "4:10 ERROR",
                        "4:20 ERROR",
                        "6:1 ERROR",
                        "6:10 ERROR",
                        "6:24 ERROR",
                        "7:1 ERROR",
                        "7:7 ERROR",
                        "7:21 WARNING");
    }
}
