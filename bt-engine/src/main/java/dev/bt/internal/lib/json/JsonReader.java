package dev.bt.internal.lib.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Turns JSON text into values. */
public final class JsonReader {
    private static final int DEEPEST = 127;
    private static final int FIRST_ELEMENTS = 4;
    private static final int FIRST_ENTRIES = 8;
    private static final int ESCAPE_LENGTH = 6;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            // Keys that collide then only turn the sharing of names off, instead of failing the document.
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonParser parser;
    private final boolean isOwnOutput;
    private final Layouts layouts = new Layouts();

    /** The entries of the objects that are open, innermost last. */
    private String[] keys = new String[FIRST_ENTRIES];

    private Object[] refs = new Object[FIRST_ENTRIES];
    private long[] numbers = new long[FIRST_ENTRIES];
    private int pending;

    /** The second half of the pair that {@link #read} gave. */
    private long bits;

    private int valuesRead;

    private JsonReader(JsonParser parser, boolean isOwnOutput) {
        this.parser = parser;
        this.isOwnOutput = isOwnOutput;
    }

    /** The one value that the text holds, or null if it is not valid JSON. */
    public static @Nullable Object parse(String text) {
        return parse(text, false);
    }

    /** As {@link #parse(String)}, for text that {@code json()} wrote: there, an integer past 64 bits was a Float. */
    public static @Nullable Object parseOwn(String text) {
        return parse(text, true);
    }

    private static @Nullable Object parse(String text, boolean isOwnOutput) {
        try (JsonParser parser =
                FACTORY.createParser(withoutLoneSurrogates(text.startsWith("\uFEFF") ? text.substring(1) : text))) {
            JsonReader reader = new JsonReader(parser, isOwnOutput);
            Object ref = reader.read(parser.nextToken());
            return parser.nextToken() == null ? Tag.box(ref, reader.bits) : null;
        } catch (IOException malformed) {
            return null;
        }
    }

    private Object read(@Nullable JsonToken token) throws IOException {
        Budget.poll(valuesRead++);
        if (token == null) {
            throw new JsonParseException(parser, "no value");
        }
        return switch (token) {
            case START_OBJECT -> readObject();
            case START_ARRAY -> readArray();
            case VALUE_STRING -> readString();
            case VALUE_NUMBER_INT -> readInt();
            case VALUE_NUMBER_FLOAT -> ofFloat(parser.getDoubleValue());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> Nil.NULL;
        };
    }

    private String readString() throws IOException {
        return parser.getTextLength() == 1
                ? Values.character(parser.getTextCharacters()[parser.getTextOffset()])
                : parser.getText();
    }

    private BtArray readArray() throws IOException {
        BtArray array = new BtArray(FIRST_ELEMENTS);
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            array.push(read(token), bits);
        }
        return array;
    }

    private BtObject readObject() throws IOException {
        int first = pending;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            hold(key, read(parser.nextToken()));
        }
        Shape shape = layouts.shapeOf(keys, first, pending);
        BtObject object = shape == null ? withOwnKeys(first) : withShape(shape, first);
        pending = first;
        return object;
    }

    private BtObject withShape(Shape shape, int first) {
        boolean hasNumber = false;
        for (int at = first; at < pending; at++) {
            hasNumber |= Tag.isNumber(refs[at]);
        }
        return new BtObject(
                shape,
                Arrays.copyOfRange(refs, first, pending),
                hasNumber ? Arrays.copyOfRange(numbers, first, pending) : null);
    }

    private BtObject withOwnKeys(int first) {
        BtObject object = new BtObject();
        for (int at = first; at < pending; at++) {
            object.store(object.slotFor(keys[at]), refs[at], numbers[at]);
        }
        return object;
    }

    private void hold(String key, Object ref) {
        if (pending == keys.length) {
            Limits.checkArray(pending + 1L);
            keys = Arrays.copyOf(keys, pending * 2);
            refs = Arrays.copyOf(refs, pending * 2);
            numbers = Arrays.copyOf(numbers, pending * 2);
        }
        keys[pending] = key;
        refs[pending] = ref;
        numbers[pending++] = bits;
    }

    private Object readInt() throws IOException {
        int length = parser.getTextLength();
        if (length <= NumberSyntax.SURELY_FITS_DIGITS) {
            bits = parser.getLongValue();
            return bits == 0 && length > 1 ? ofFloat(-0.0) : Tag.INT;
        }
        // The parser would go through BigInteger, which is quadratic in the digits.
        Long exact = NumberSyntax.parseInt(parser.getText());
        if (exact == null) {
            return isOwnOutput ? ofFloat(Double.parseDouble(parser.getText())) : parser.getText();
        }
        bits = exact;
        return Tag.INT;
    }

    private Object ofFloat(double number) throws JsonParseException {
        if (Double.isInfinite(number)) {
            throw new JsonParseException(parser, "number out of range");
        }
        bits = Double.doubleToRawLongBits(number);
        return Tag.FLOAT;
    }

    /** An escape may spell half of a surrogate pair, as in a text that was cut inside an emoji. It becomes U+FFFD. */
    private static String withoutLoneSurrogates(String json) {
        StringBuilder mended = null;
        int at = json.indexOf('\\');
        while (at >= 0) {
            char unit = escapedUnit(json, at);
            if (Character.isHighSurrogate(unit) && Character.isLowSurrogate(escapedUnit(json, at + ESCAPE_LENGTH))) {
                at += ESCAPE_LENGTH;
            } else if (Character.isSurrogate(unit)) {
                mended = mended == null ? new StringBuilder(json) : mended;
                for (int i = 0; i < 4; i++) {
                    mended.setCharAt(at + 2 + i, "FFFD".charAt(i));
                }
            }
            at = json.indexOf('\\', at + 2);
        }
        return mended == null ? json : mended.toString();
    }

    /** The UTF-16 unit that an escape at this offset spells in hex, or 0 if there is none. */
    private static char escapedUnit(String json, int at) {
        boolean isEscape = at + ESCAPE_LENGTH <= json.length() && json.startsWith("\\u", at);
        for (int i = 2; isEscape && i < ESCAPE_LENGTH; i++) {
            isEscape = HexFormat.isHexDigit(json.charAt(at + i));
        }
        return isEscape ? (char) HexFormat.fromHexDigits(json, at + 2, at + ESCAPE_LENGTH) : 0;
    }
}
