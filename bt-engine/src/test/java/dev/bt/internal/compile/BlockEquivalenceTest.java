package dev.bt.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random blocks give what the statements of the same name print, in a function or not, and however they are split. */
class BlockEquivalenceTest {
    private static final class Twins {
        final StringBuilder template = new StringBuilder();
        final StringBuilder script = new StringBuilder();
        private final Random random;
        private int names;

        Twins(long seed) {
            random = new Random(seed);
            body(3, List.of("base"), false);
        }

        private void both(String inTemplate, String inScript) {
            template.append(inTemplate);
            script.append(inScript).append('\n');
        }

        private String value(List<String> visible) {
            String name = visible.get(random.nextInt(visible.size()));
            return switch (random.nextInt(4)) {
                case 0 -> "twice(" + name + ") % 3";
                case 1 -> "[1].map(k -> (k + " + name + ") % 3)[0]";
                default -> "(" + name + " + " + random.nextInt(3) + ") % 3";
            };
        }

        private void body(int depth, List<String> outer, boolean inLoop) {
            List<String> visible = new ArrayList<>(outer);
            for (int count = 1 + random.nextInt(4); count > 0; count--) {
                String value = value(visible);
                String name = "v" + names++;
                switch (random.nextInt(depth == 0 ? 3 : 6)) {
                    case 0 -> {
                        both("${#let " + name + " = " + value + "}", "let " + name + " = " + value);
                        visible.add(name);
                    }
                    case 1 -> both("${" + value + "},", "print " + value + "; print ','");
                    case 2 -> {
                        String jump = random.nextBoolean() ? "break" : "continue";
                        if (inLoop) {
                            both("${#if !" + value + "}${#" + jump + "}${#end}", "if !" + value + " { " + jump + " }");
                        }
                        both(name, "print '" + name + "'");
                    }
                    case 3 -> {
                        both("${#if " + value + "}", "if " + value + " {");
                        body(depth - 1, visible, inLoop);
                        both("${#else}", "} else {");
                        body(depth - 1, visible, inLoop);
                        both("${#end}", "}");
                    }
                    default -> {
                        both("${#for " + name + " in " + value + "}", "for " + name + " in " + value + " {");
                        List<String> inside = new ArrayList<>(visible);
                        inside.add(name);
                        body(depth - 1, inside, true);
                        both("${#else}", "}\nif " + value + " == 0 {");
                        body(depth - 1, visible, inLoop);
                        both("${#end}", "}");
                    }
                }
            }
        }
    }

    @Property(seed = "3", tries = 60, shrinking = ShrinkingMode.OFF)
    void blocksAgreeWithStatements(@ForAll long seed) {
        Twins twins = new Twins(seed);
        String start = "fn twice(n) { n * 2 }\n";
        String expected = EquivalenceTest.run(start + "base = 1\n" + twins.script, EquivalenceTest.WHOLE);
        assertThat(expected).doesNotEndWith("fault");
        for (String program : List.of(
                start + "base = 1; print `" + twins.template + "`",
                start + "fn page(base) { `" + twins.template + "` }; print page(1)")) {
            assertThat(EquivalenceTest.run(program, EquivalenceTest.WHOLE))
                    .as(program)
                    .isEqualTo(expected);
            assertThat(EquivalenceTest.run(program, EquivalenceTest.SHREDDED))
                    .as(program)
                    .isEqualTo(expected);
        }
    }
}
