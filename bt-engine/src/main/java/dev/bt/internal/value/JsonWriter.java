package dev.bt.internal.value;

import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.TextBuilder;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON. */
public final class JsonWriter {
    /** The mode in which scripts ask for indented JSON. */
    public static final String PRETTY = "JSON_PRETTY";

    /** The characters that have an escape of one letter, and those letters. */
    public static final String ESCAPED = "\"\\\b\f\n\r\t";

    public static final String ESCAPE_LETTERS = "\"\\bfnrt";

    private static final @Nullable String[] ESCAPES = new String['\\' + 1];

    static {
        for (char c = 0; c < ' '; c++) {
            ESCAPES[c] = "\\u" + HexFormat.of().toHexDigits(c);
        }
        for (int i = 0; i < ESCAPED.length(); i++) {
            ESCAPES[ESCAPED.charAt(i)] = "\\" + ESCAPE_LETTERS.charAt(i);
        }
    }

    private final TextBuilder json = TextBuilder.open();
    private final Nesting nesting = new Nesting("has no text");
    private final boolean isPretty;
    private int depth;

    private JsonWriter(boolean isPretty) {
        this.isPretty = isPretty;
    }

    /** JSON with no white space, which is also the text of a container. */
    public static String compact(Object value) {
        return write(value, false);
    }

    /** JSON as a script value: indented if {@code mode} is {@link #PRETTY}, and known to templates as JSON. */
    public static Encoded encode(Object value, Object mode) {
        return Encoded.json(write(value, Values.same(PRETTY, mode)));
    }

    private static String write(Object value, boolean isPretty) {
        JsonWriter writer = new JsonWriter(isPretty);
        writer.writeValue(value);
        return writer.json.finish();
    }

    private void writeValue(Object value) {
        writePair(Tag.refOf(value), Tag.bitsOf(value));
    }

    private void writePair(Object ref, long bits) {
        if (ref == Tag.INT) {
            json.append(bits);
        } else if (ref instanceof String text) {
            writeString(text);
        } else if (ref == Tag.FLOAT) {
            double number = Double.longBitsToDouble(bits);
            json.append(Double.isFinite(number) ? NumberSyntax.text(number) : "null");
        } else if (ref instanceof Boolean flag) {
            json.append(flag ? "true" : "false");
        } else if (ref instanceof Fields fields) {
            writeFields(fields);
        } else if (ref instanceof BtArray array) {
            writeArray(array);
        } else if (ref instanceof Nil) {
            json.append("null");
        } else if (ref instanceof Bytes bytes) {
            writeBytes(bytes);
        } else if (ref instanceof LibraryValue library) {
            writeValue(library.keys() != null ? LibraryValues.asObject(library) : library.asJson());
        } else {
            writeString(Values.text(ref));
        }
    }

    private void writeString(String text) {
        json.append('"').appendEscaped(text, ESCAPES).append('"');
    }

    private void writeArray(BtArray array) {
        nesting.enter(array);
        open('[');
        for (int i = 0; i < array.size(); i++) {
            startItem(i == 0);
            writePair(array.ref(i), array.bits(i));
        }
        close(']', array.size() == 0);
        nesting.leave();
    }

    private void writeFields(Fields fields) {
        nesting.enter(fields);
        open('{');
        boolean isEmpty = true;
        for (int i = 0; i < fields.size(); i++) {
            if (!(fields instanceof Instance instance && instance.isPrivateAt(i))) {
                startEntry(fields.keyAt(i), isEmpty);
                isEmpty = false;
                Object ref = fields.refs[i];
                if (ref == null) {
                    writeValue(fields.valueIn(i));
                } else {
                    writePair(ref, fields.bits == null ? 0 : fields.bits[i]);
                }
            }
        }
        close('}', isEmpty);
        nesting.leave();
    }

    private void writeBytes(Bytes bytes) {
        open('{');
        startEntry("type", true);
        writeString("bytes");
        startEntry("encoding", false);
        writeString("base64");
        startEntry("data", false);
        writeString(Base64.getEncoder().encodeToString(bytes.data()));
        close('}', false);
    }

    private void open(char bracket) {
        json.append(bracket);
        depth++;
    }

    private void startEntry(String key, boolean isFirst) {
        startItem(isFirst);
        writeString(key);
        json.append(':');
        if (isPretty) {
            json.append(' ');
        }
    }

    private void startItem(boolean isFirst) {
        if (!isFirst) {
            json.append(',');
        }
        if (isPretty) {
            breakLine();
        }
    }

    private void close(char bracket, boolean isEmpty) {
        depth--;
        if (isPretty && !isEmpty) {
            breakLine();
        }
        json.append(bracket);
    }

    private void breakLine() {
        json.append('\n').repeat(' ', 2 * depth);
    }
}
