package dev.bt.internal.lib.json;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Shape;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Property(tries = 500, seed = "21")
    void aValueSurvivesTheRoundTrip(@ForAll long seed) {
        Object value = randomValue(new Random(seed), 4);
        assertThat(model(JsonReader.parse(JsonWriter.compact(value)))).isEqualTo(model(value));
        assertThat(model(JsonReader.parse(
                        JsonWriter.encode(value, JsonWriter.PRETTY).toString())))
                .isEqualTo(model(value));
    }

    @Test
    void keysKeepDocumentOrderAndTheLastDuplicateWins() {
        String row = "{\"b\":1,\"10\":2,\"a\":3,\"b\":4}";
        String read = "{\"b\":4,\"10\":2,\"a\":3}";
        assertThat(reread("[" + String.join(",", row, row, row) + "]"))
                .isEqualTo("[" + String.join(",", read, read, read) + "]");
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsAreSkipped() {
        assertThat(reread("\uFEFF{\r\n\t\"é\": 1\r\n}\r\n")).isEqualTo("{\"é\":1}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "1 2",
                "[1]x",
                "[1,]",
                "[1",
                "{\"a\":",
                "{\"a\":1",
                "{a:1}",
                "'a'",
                "/**/1",
                "NaN",
                "+1",
                "01",
                ".5",
                "1.",
                "-",
                "1e999",
                "truex",
                "\"\n\"",
                "\"\\x\"",
                "]",
                "\u00a01"
            })
    void malformedTextIsRefused(String text) {
        assertThat(JsonReader.parse(text)).isNull();
    }

    @Test
    void nestingEndsAt127() {
        assertThat(JsonReader.parse("[".repeat(127) + "]".repeat(127))).isNotNull();
        assertThat(JsonReader.parse("[".repeat(128) + "]".repeat(128))).isNull();
    }

    @Test
    void aNumberIsAnIntOnlyIfItIsWrittenAsOneAndFits() {
        assertThat(model(JsonReader.parse("[0,-0,4.0,4e0,-9223372036854775808,9223372036854775808]")))
                .isEqualTo(List.of(0L, -0.0, 4.0, 4.0, Long.MIN_VALUE, "9223372036854775808"));
    }

    @Test
    void halfASurrogatePairBecomesTheReplacementCharacter() {
        assertThat(reread("{\"\\ude00\":[\"\\ud83d\",\"\\ud83d\\ud83d\\ude00a\"]}"))
                .isEqualTo(reread("{\"\uFFFD\":[\"\uFFFD\",\"\uFFFD😀a\"]}"));
        assertThat(JsonReader.parse("\"\\\\ud83d\"")).isEqualTo("\\ud83d");
    }

    @Test
    void aHugeFloatThatWasStoredComesBackAsAFloat() {
        assertThat(JsonReader.parseOwn(JsonWriter.compact(1e20))).isEqualTo(1e20);
    }

    @Test
    void rowsShareAShapeButNotTheirChanges() {
        BtArray rows = (BtArray) Objects.requireNonNull(JsonReader.parse("[{\"a\":1},{\"a\":2},{\"a\":3}]"));
        assertThat(((BtObject) rows.get(1)).shape()).isSameAs(((BtObject) rows.get(2)).shape());
        ((BtObject) rows.get(1)).put("b", 5L).remove("a");
        assertThat(JsonWriter.compact(rows)).isEqualTo("[{\"a\":1},{\"b\":5},{\"a\":3}]");
    }

    @Test
    void prettyJsonIsValidJson() {
        assertThat(output("print json({a: [], b: [float('nan'), {}]}, JSON_PRETTY)"))
                .isEqualTo("{\n  \"a\": [],\n  \"b\": [\n    null,\n    {}\n  ]\n}");
    }

    @Test
    void aCycleIsAFaultButSharingIsNot() {
        assertThat(failure("a = [1]\na.push({b: [a]})\nprint json(a)")).contains("cyclic");
        assertThat(output("a = [1]\nprint [a, [a, [a]]]")).isEqualTo("[[1],[[1],[[1]]]]");
    }

    private static String reread(String text) {
        return JsonWriter.compact(Objects.requireNonNull(JsonReader.parse(text)));
    }

    private static Object model(@Nullable Object value) {
        List<Object> parts = new ArrayList<>();
        if (value instanceof BtArray array) {
            Arrays.stream(array.toArray()).forEach(element -> parts.add(model(element)));
            return parts;
        } else if (value instanceof BtObject object) {
            for (int i = 0; i < object.size(); i++) {
                parts.add(Map.entry(object.keyAt(i), model(object.valueAt(i))));
            }
            return Map.of("entries", parts);
        }
        return Objects.requireNonNull(value);
    }

    private static Object randomValue(Random random, int depth) {
        return switch (random.nextInt(depth > 0 ? 9 : 5)) {
            case 0 -> random.nextBoolean() ? Nil.NULL : random.nextBoolean();
            case 1 -> random.nextLong() >> random.nextInt(64);
            case 2 -> Math.scalb((double) (random.nextInt() | 1), -1 - random.nextInt(900));
            case 3, 4 -> randomText(random);
            case 5, 6 ->
                BtArray.of(random.ints(random.nextInt(6))
                        .mapToObj(unused -> randomValue(random, depth - 1))
                        .toArray());
            default -> {
                BtObject object = new BtObject();
                for (int keys = random.nextInt(4); keys > 0; keys--) {
                    object.put(
                            random.nextInt(4) == 0 ? randomText(random) : String.valueOf(random.nextInt(3)),
                            randomValue(random, depth - 1));
                }
                yield object;
            }
        };
    }

    private static String randomText(Random random) {
        int[] choice = "au\"\\/\n\t\0\u001f\u007fé\u2028\uFEFF😀".codePoints().toArray();
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(6), 0, choice.length).forEach(i -> text.appendCodePoint(choice[i]));
        return text.toString();
    }

    @Test
    void aKeyIsSpelledAlikeInEveryObjectThatHasIt() {
        BtObject row = BtObject.of(Shape.of(List.of("plain", "a\u001f\"")), 1L, 2L);
        String one = "{\"plain\":1,\"a\\u001f\\\"\":2}";
        assertThat(JsonWriter.compact(BtArray.of(row, row))).isEqualTo("[" + one + "," + one + "]");
    }
}
