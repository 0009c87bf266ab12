package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Client;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Webapp;
import dev.bt.spi.host.ScriptValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Sends {@code web.form} and {@code validate} what no form of ours would. */
class RandomFormsTest {
    private static final long SEED = 20_260_118;
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final List<String> NAMES = List.of("t", "n", "p", "b", "d", "e", "u", "l", "o", "x");
    private static final List<String> KEYS =
            List.of("[]", "[0]", "[1]", "[-1]", "[99999999999999999999]", "[t]", "[n]", "[l]", "[o]", "[", "]");
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "0",
            "7",
            "-1",
            "1.50",
            "1e999",
            "9".repeat(2000),
            "on",
            "José",
            "山田",
            "😀",
            "a\r\nb",
            "\0",
            "%",
            "2025-03-30T02:30",
            "2025-13-01",
            "9999-12-31T23:59-23:59",
            "a@b.example",
            "a@xn--.ß",
            "https://a.example",
            "http://[",
            "http://0x.0x.9999999999",
            "\u202e");
    private static final List<String> JSON_SCALARS =
            List.of("null", "true", "0", "7", "-0", "1.5", "1e308", "4e-324", "99999999999999999999", "\"\\ud800\"");

    /** Whatever is accepted must be accepted again unchanged, and nothing that a form sent may be lost in nesting. */
    private static final Sites SITES = new Sites(Webapp.of("check.bt", """
            fn scalars() {
                return {t: {max: 4}, n: {type: 'int', min: 0}, p: {type: 'decimal', max: 99}, b: 'bool',
                    d: {type: 'date', min: '2000-01-01'}, e: 'email', u: 'url'}
            }
            fn leaves(v) { ['Array', 'Object'].contains(type(v)) ? (type(v) == 'Array' ? v : v.values()).map(x -> leaves(x)).sum() : 1 }
            rules = scalars()
            rules.o = {type: 'object', fields: scalars()}
            rules.o.fields.l = {type: 'list', of: 'int'}
            rules.l = {type: 'list', of: rules.o}
            checked = validate(web.form, rules)
            assert(checked.ok == (checked.errors.len() == 0) && json(checked.values.keys()) == json(rules.keys()), 'shape')
            if checked.ok { assert(json(validate(checked.values, rules)) == json(checked), 'again') }
            if web.get.sent { assert(leaves(web.form) == int(web.get.sent), 'lost') }
            print [checked.ok, checked.errors.len()]
            """));

    private final Random random = new Random(SEED);
    private final Client client = SITES.any().client();

    @AfterAll
    static void stop() {
        SITES.close();
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String json(int depth) {
        IntStream items = IntStream.range(0, random.nextInt(4));
        return switch (depth == 0 ? 0 : depth > 4 ? 2 + random.nextInt(2) : random.nextInt(4)) {
            case 0 ->
                items.mapToObj(i -> '"' + any(NAMES) + "\":" + json(depth + 1))
                        .collect(Collectors.joining(",", "{", "}"));
            case 1 -> items.mapToObj(i -> json(depth + 1)).collect(Collectors.joining(",", "[", "]"));
            case 2 -> any(JSON_SCALARS);
            default -> ScriptValues.json(any(TEXTS));
        };
    }

    private String answer(Reply reply, Object sent) {
        assertThat(reply.status()).as("%.300s", sent).isEqualTo(200);
        return reply.body();
    }

    @Test
    void anyFormGetsAVerdict() {
        List<String> answers = new ArrayList<>();
        for (int round = 0; round < 600; round++) {
            List<String> fields = new ArrayList<>();
            for (int count = 1 + random.nextInt(4); count > 0; count--) {
                int depth = random.nextBoolean() ? 0 : random.nextInt(5);
                fields.add(any(NAMES)
                        + IntStream.range(0, depth).mapToObj(i -> any(KEYS)).collect(Collectors.joining()));
                fields.add(any(TEXTS));
            }
            answers.add(answer(
                    client.postForm("/check.bt?sent=" + fields.size() / 2, fields.toArray(String[]::new)), fields));
            String json = json(0);
            answers.add(answer(client.post("/check.bt", "application/json", json), json));
        }
        assertThat(answers).contains("[true,0]", "[false,1]", "[false,3]");
    }

    /** At quadratic cost, each of these would run into the deadline. */
    @Test
    void hugeFieldsGetAVerdict() {
        for (String unit : List.of("9", "a", "\u0301", "Σ", "🇳", "a@", ".", "\r")) {
            String huge = "1" + unit.repeat(300_000) + "1";
            String json = NAMES.stream()
                    .map(name -> '"' + name + "\":" + ScriptValues.json(huge))
                    .collect(Collectors.joining(",", "{", "}"));
            assertThat(answer(client.post("/check.bt", "application/json", json), unit))
                    .isEqualTo("[false,9]");
        }
        for (String name :
                List.of("[".repeat(1_000_000), "l[" + "0".repeat(1_000_000) + "]", "l" + "]".repeat(1_000_000))) {
            answer(client.post("/check.bt?sent=1", FORM, name + "=1"), name);
        }
        assertThat(client.post("/check.bt", FORM, "l" + "[]".repeat(1_000_000) + "=1")
                        .status())
                .isEqualTo(400);
        assertThat(client.post("/check.bt", FORM, "l[]=1&".repeat(100_000)).status())
                .isEqualTo(413);
    }

    @Test
    void aHugeListIsCheckedWholeButItsErrorsAreBounded() {
        String good = "{\"o\":{\"l\":[" + "1,".repeat(200_000) + "1]}}";

        assertThat(answer(client.post("/check.bt", "application/json", good), "good"))
                .isEqualTo("[true,0]");
        assertThat(answer(client.post("/check.bt", "application/json", good.replace("1", "{}")), "bad"))
                .isEqualTo("[false,1001]");
    }
}
