package dev.bt.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code in functions and loops tries shortcuts that code which runs once goes without. Both must agree. */
class RepeatedCodeTest {
    private static final String PRELUDE = """
            class Box { pub x: 1; pub push(v) { 'boxed ' + v }; pub len() { 7 } }
            fn show(v) { println type(v) + ' ' + json(v) }
            """;

    private static final List<String> VALUES = List.of(
            "[]",
            "[1, 2]",
            "[0.5]",
            "[true, false]",
            "['a', 2, n -> n]",
            "{x: 1}",
            "{x: 2.5}",
            "{y: 0, x: 'text'}",
            "{x() { this.y }, y: 3}",
            "{push(v) { 'own ' + v }}",
            "'{\"z\":1,\"x\":4}'.parse_json()",
            "Box::new()",
            "null",
            "empty");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v.x",
                "v.z",
                "type(v) == 'Object' ? [v.x, v.x()] : 0",
                "[v.push(1), v]",
                "[v.push(v.len()), v]",
                "[v[0], v[1], v[-1], v[9]]",
                "v.len()",
                "{a: v, b: v.x, c: 1.5, d: true}",
                "{a: v.y, a: v.x}",
                "{a: 'only', b: v}",
                "(all = [], for k, e in v { all.push([k, e]) }, all)",
                "`<${v.x}|${v.y}>`",
                "(v.z ?? 2) - 1 + ((v.z ?? 0.5) * (v.z ?? 3))"
            })
    void aSiteThatSeesManyKindsGivesEachItsOwnAnswer(String expression) {
        List<String> values = new ArrayList<>(VALUES);
        Random random = new Random(expression.hashCode());
        for (int order = 0; order < 3; order++) {
            Collections.shuffle(values, random);
            StringBuilder once = new StringBuilder(PRELUDE);
            StringBuilder repeated = new StringBuilder(PRELUDE + "fn site(v) { show(" + expression + ") }\n");
            for (String value : values) {
                once.append(("v = " + value + "; show(" + expression + ")\n").repeat(2));
                repeated.append(("site(" + value + ")\n").repeat(2));
            }
            assertThat(Scripts.output(repeated.toString())).isEqualTo(Scripts.output(once.toString()));
        }
    }

    /** Few variables are copied one by one, and many through the function's frame. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5, 100})
    void aFunctionThatATagCallsSeesACopyOfTheVariablesAroundTheTag(int moreVariables) {
        String more = IntStream.range(0, moreVariables)
                .mapToObj(i -> "let v" + i + " = " + i + ";")
                .collect(Collectors.joining());
        assertThat(Scripts.output("""
                        late = 'global'
                        fn peek() { json([n, half, word, held, late]) }
                        fn main(n) {
                            %s let half = n / 2; let word = 'w'; let held = 1
                            let change = fn() { held++ }
                            for 2 { change(); n++; println `${word.len()} ${peek()} ${word + peek().len()}` }
                            let late = 'local'
                            println `${peek()}`
                        }
                        main(3)
                        print peek()""".formatted(more))).isEqualTo("""
                        1 [4,1.5,"w",2,"global"] w22
                        1 [5,1.5,"w",3,"global"] w22
                        [5,1.5,"w",3,"local"]
                        [null,null,null,null,"global"]""");
    }

    @Test
    void argumentsArriveInOrderHoweverManyAreGivenAndTaken() {
        StringBuilder script = new StringBuilder();
        StringBuilder expected = new StringBuilder();
        List<String> values = List.of("1", "2.5", "\"c\"", "true", "5", "6.5", "[7]", "8");
        for (int taken = 0; taken <= values.size(); taken++) {
            List<String> names =
                    IntStream.range(0, taken).mapToObj(i -> "p" + i).toList();
            String parameters = names.stream().map(name -> name + " = 0").collect(Collectors.joining(", "));
            script.append("o = {f(%s) { %s }}; bound = o.f\n".formatted(parameters, names));
            for (int given = 0; given <= values.size(); given++) {
                List<String> arguments = values.subList(0, given);
                script.append(
                        "println [o.f(%1$s), bound(%1$s), [].push(%1$s)]\n".formatted(String.join(", ", arguments)));
                String bound = IntStream.range(0, taken)
                        .mapToObj(i -> i < arguments.size() ? arguments.get(i) : "0")
                        .collect(Collectors.joining(",", "[", "]"));
                expected.append("[%1$s,%1$s,[%2$s]]\n".formatted(bound, String.join(",", arguments)));
            }
        }
        assertThat(Scripts.output(script.toString()))
                .isEqualTo(expected.toString().strip());
    }
}
