package dev.bt.internal.lib.json;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Shape;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static final JsonFactory JACKSON =
            JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

    @Property(tries = 1000, seed = "22")
    void aValueIsWrittenAsJacksonWritesIt(@ForAll long seed) throws IOException {
        Object value = randomValue(new Random(seed), 4);
        assertThat(JsonWriter.compact(value)).isEqualTo(writtenByJackson(value, false));
        assertThat(JsonWriter.encode(value, JsonWriter.PRETTY).toString()).isEqualTo(writtenByJackson(value, true));
    }

    @Property(tries = 10000, seed = "23")
    void damagedTextIsReadAsJacksonReadsIt(@ForAll long seed) {
        Random random = new Random(seed);
        String[] damage =
                "|| |\n|\0|\f|,|:|[|]|{|}|\"|\\|\\/|\\b|\\u00E9|\\u12|\\ud83d\\ude00|-|+|.|0|7|e|E-|null|a key of more than thirty-two characters"
                        .split("\\|", -1);
        StringBuilder text = new StringBuilder(JsonWriter.compact(randomValue(random, 2)));
        for (int edits = random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(at, at + random.nextInt(2), damage[random.nextInt(damage.length)]);
        }
        // Half of a surrogate pair is where the two are meant to differ.
        Assume.that(
                !text.toString().replaceAll("(?<!\\\\)\\\\ud83d\\\\ude00", "").contains("\\ud"));
        assertThat(Optional.ofNullable(JsonReader.parse(text.toString())).map(JsonTest::model))
                .as("%s", text)
                .isEqualTo(Optional.ofNullable(readByJackson(text.toString())).map(JsonTest::model));
    }

    private static String writtenByJackson(Object value, boolean isPretty) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JACKSON.createGenerator(text)) {
            if (isPretty) {
                DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
                Separators separators = Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator("");
                json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter));
            }
            write(json, value);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, Object value) throws IOException {
        if (value instanceof BtArray array) {
            json.writeStartArray();
            for (Object element : array.toArray()) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof BtObject object) {
            json.writeStartObject();
            for (int i = 0; i < object.size(); i++) {
                json.writeFieldName(object.keyAt(i));
                write(json, object.valueAt(i));
            }
            json.writeEndObject();
        } else if (value instanceof Double number) {
            json.writeNumber(NumberSyntax.text(number));
        } else {
            json.writeObject(value == Nil.NULL ? null : value);
        }
    }

    private static @Nullable Object readByJackson(String text) {
        try (JsonParser json = JACKSON.createParser(text)) {
            Object value = json.nextToken() == null ? null : read(json);
            return json.nextToken() == null ? value : null;
        } catch (IOException malformed) {
            return null;
        }
    }

    private static Object read(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_ARRAY) {
            BtArray array = new BtArray();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                array.add(read(json));
            }
            return array;
        } else if (token == JsonToken.START_OBJECT) {
            BtObject object = new BtObject();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                object.put(key, read(json));
            }
            return object;
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT
                || (token.isNumeric() && json.getText().equals("-0"))) {
            double number = Double.parseDouble(json.getText());
            if (Double.isInfinite(number)) {
                throw new JsonParseException(json, "out of range");
            }
            return number;
        } else if (token.isNumeric() && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return json.getLongValue();
        }
        return token.isBoolean()
                ? (Object) json.getBooleanValue()
                : token == JsonToken.VALUE_NULL ? Nil.NULL : json.getText();
    }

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
    void documentsWithTheSameKeysShareAShapeButNotTheirValues() {
        List<BtObject> messages = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            messages.add((BtObject) JsonReader.parse("{\"once\":" + i + ",\"again\":\"x\"}"));
        }
        assertThat(messages.get(3).shape()).isSameAs(messages.get(2).shape());
        assertThat(messages).extracting(message -> message.get("once")).containsExactly(0L, 1L, 2L, 3L);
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
