package dev.bt.internal.compile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** No size of program meets a limit of the JVM's. */
class LargeProgramTest {
    private static String repeated(int times, String separator, IntFunction<String> piece) {
        return IntStream.range(0, times).mapToObj(piece).collect(joining(separator));
    }

    @Test
    void twentyThousandStatementsAtTopLevel() {
        String body = repeated(20_000, "\n", i -> "v" + i + " = " + i + "; total += v" + i);
        assertThat(Scripts.output("total = 0\n" + body + "\nprint total")).isEqualTo("199990000");
    }

    @Test
    void jumpsAndLocalsCrossTheCutsOfAHugeFunction() {
        String filler = repeated(5000, "\n", i -> "let v" + i + " = round + 1; total += v" + i);
        String script = "fn f() {\nlet total = 0\nfor round in 10 {\nif round == 1 { continue }\n" + filler
                + "\nif round == 2 { break }\n" + filler + "\n}\ntry {\n" + filler
                + "\nreturn total + v17 } catch e {}\n}\nprint f()";
        assertThat(Scripts.output(script)).isEqualTo("40003");
    }

    @Test
    void hugeLiterals() {
        String constants = repeated(50_000, ",", Integer::toString);
        String computed = repeated(50_000, ",", i -> "n + " + i);
        String keys = repeated(20_000, ",", i -> "k" + i + ": [" + i + "]");
        String script = "n = 1; a = [%s]; b = [%s]; o = {%s}; print [a[49999], b[49999], o.k19999, o.len()]";
        assertThat(Scripts.output(script.formatted(constants, computed, keys)))
                .isEqualTo("[49999,50000,[19999],20000]");
    }

    @Test
    void longChainsAndLists() {
        assertThat(Scripts.output("n = 1; print " + repeated(20_000, " + ", i -> "n")))
                .isEqualTo("20000");
        assertThat(Scripts.output("n = 1; print ('' + " + repeated(20_000, " + ", i -> "n") + ").len()"))
                .isEqualTo("20000");
        assertThat(Scripts.output("print match 2999 {" + repeated(3000, ",", i -> i + " => " + i * 2) + "}"))
                .isEqualTo("5998");
        String parameters = repeated(1000, ",", i -> "p" + i);
        assertThat(Scripts.output(
                        "fn f(" + parameters + ") { p999 }\nprint f(" + repeated(1000, ",", i -> "" + i) + ")"))
                .isEqualTo("999");
    }

    @Test
    void aMegabyteTemplateOfMultibyteText() {
        String row = "日本語のテキスト😀".repeat(10);
        String longRun = "é".repeat(100_000);
        String page = Scripts.script("n = 7; include 'page.bt'")
                .file("page.bt", "# TPL\n" + longRun + (row + "${n}").repeat(4000))
                .output();
        assertThat(page).isEqualTo(longRun + (row + "7").repeat(4000));
    }

    @Test
    void aFailureDeepInASplitFunctionKeepsItsPlace() {
        String filler = "x = 1\n".repeat(3000);
        assertThat(Scripts.failure("fn f() {\n" + filler + "x / 0\n" + filler + "}\nf()"))
                .contains("main.bt:3002:3: division by zero")
                .endsWith("\n  at f (main.bt:3002:3)\n  at main.bt:6004:1");
    }
}
