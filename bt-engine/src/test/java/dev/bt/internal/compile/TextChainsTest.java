package dev.bt.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A chain of {@code +} with a literal in it, or a plain backtick string, is joined in one step to the same text. */
class TextChainsTest {
    private static final String PRELUDE = """
            fn add(a, b) { a + b }
            fn grow(list) { list.push(list.len()).len() }
            fn noisy(v) { print 'dropped'; calls++; v + word }
            calls = 0
            fn show(v) { println type(v) + json(v) + string(v).len() + html`${v}` }
            """;

    private static final List<String> OPERANDS = List.of(
            "'a'", "'<b>'", "'é😀'", "''", "' '", "7", "-12345678901", "2.5", "n", "word", "long", "grown", "markup");

    /** These cannot be added to a number, so they come only after a literal. */
    private static final List<String> OTHERS = List.of("null", "empty", "true", "list", "grow(list)", "{a: 1}");

    private static final String VARIABLES = """
            let n = 1500; let word = 'w'; let list = [0]; let markup = html('<i>').escape()
            let long = 'x😀'.repeat(99); let grown = add(add(long, 'yy'), 'z')
            """;

    @Property(seed = "31", tries = 60, shrinking = ShrinkingMode.OFF)
    void aChainGivesWhatItsAdditionsGiveOneByOne(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder chained = new StringBuilder();
        StringBuilder stepwise = new StringBuilder();
        for (int line = 0; line < 12; line++) {
            List<String> operands = operands(random);
            String chain = String.join(" + ", operands);
            String steps = operands.stream()
                    .reduce((a, b) -> "add(" + a + ", " + b + ")")
                    .orElseThrow();
            String target = pick(random, List.of("word", "grown", "long"));
            if (random.nextInt(3) == 0 && chain.split("word|grown|long", -1).length <= 2) {
                chained.append("%1$s += %2$s; show(%1$s)\n".formatted(target, chain));
                stepwise.append("%1$s = add(%1$s, %2$s); show(%1$s)\n".formatted(target, steps));
            } else {
                chained.append("show(" + chain + ")\n");
                stepwise.append("show(" + steps + ")\n");
            }
        }
        assertThat(output(chained)).as(chained.toString()).isEqualTo(output(stepwise));
    }

    @Property(seed = "32", tries = 60, shrinking = ShrinkingMode.OFF)
    void aBacktickStringGivesWhatItGivesInsideABlock(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> code = new ArrayList<>(OPERANDS);
        code.addAll(OTHERS);
        code.addAll(List.of("noisy(n)", "calls", "`(${markup}${noisy('é')})`", "n++", "(print 'lost')", "html`<i>`"));
        StringBuilder joined = new StringBuilder();
        StringBuilder rendered = new StringBuilder();
        for (int line = 0; line < 8; line++) {
            StringBuilder parts = new StringBuilder();
            for (int count = 1 + random.nextInt(random.nextBoolean() ? 3 : 26); count > 0; count--) {
                parts.append(pick(random, List.of("", "", "<b>", " é😀 "))).append("${" + pick(random, code) + "}");
            }
            String statement = random.nextInt(4) == 0 ? "word = `%s`; show(word); word = 'w'\n" : "show(`%s`)\n";
            joined.append(statement.formatted(parts));
            rendered.append(statement.formatted("${#if true}" + parts + "${#end}"));
        }
        assertThat(output(joined)).as(joined.toString()).isEqualTo(output(rendered));
    }

    private static List<String> operands(Random random) {
        List<String> operands = new ArrayList<>();
        if (random.nextInt(5) == 0) {
            operands.addAll(List.of(pick(random, OTHERS), "'-'"));
        }
        for (int count = 2 + random.nextInt(random.nextBoolean() ? 3 : 12); count > 0; count--) {
            boolean isText = operands.contains("'-'") || operands.contains("'a'");
            operands.add(pick(random, isText && random.nextBoolean() ? OTHERS : OPERANDS));
        }
        return operands;
    }

    private static String output(StringBuilder body) {
        return Scripts.output(PRELUDE + "fn main() {\n" + VARIABLES + body + "}\nmain()");
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
