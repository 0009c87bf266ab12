package dev.bt.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.TextBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON. */
public final class JsonWriter {
    /** The mode in which scripts ask for indented JSON. */
    public static final String PRETTY = "JSON_PRETTY";

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonGenerator json;
    private final Nesting nesting = new Nesting("has no text");

    private JsonWriter(JsonGenerator json) {
        this.json = json;
    }

    /** JSON with no white space, which is also the text of a container. */
    public static String compact(Object value) {
        return write(value, false);
    }

    /** JSON as a script value: indented if {@code mode} is {@link #PRETTY}, and known to templates as JSON. */
    public static Encoded encode(Object value, Object mode) {
        return Encoded.json(write(value, Values.same(PRETTY, mode)));
    }

    private static String write(Object value, boolean pretty) {
        BuilderWriter written = new BuilderWriter();
        try {
            JsonGenerator json = FACTORY.createGenerator(written);
            if (pretty) {
                Indentation.applyTo(json);
            }
            new JsonWriter(json).writePair(Tag.refOf(value), Tag.bitsOf(value));
            // Not closed after a fault, when closing would only write more.
            json.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return written.text.finish();
    }

    private void writePair(Object ref, long bits) throws IOException {
        if (ref == Tag.INT) {
            json.writeNumber(bits);
        } else if (ref instanceof String text) {
            json.writeString(text);
        } else if (ref == Tag.FLOAT) {
            double number = Double.longBitsToDouble(bits);
            json.writeNumber(Double.isFinite(number) ? NumberSyntax.text(number) : "null");
        } else if (ref instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (ref instanceof Fields fields) {
            writeFields(fields);
        } else if (ref instanceof BtArray array) {
            writeArray(array);
        } else if (ref instanceof Nil) {
            json.writeNull();
        } else if (ref instanceof Bytes bytes) {
            writeBytes(bytes);
        } else if (ref instanceof LibraryValue library) {
            writeLibraryValue(library);
        } else {
            json.writeString(Values.text(ref));
        }
    }

    private void writeLibraryValue(LibraryValue value) throws IOException {
        Object form = value.keys() != null ? LibraryValues.asObject(value) : value.asJson();
        writePair(Tag.refOf(form), Tag.bitsOf(form));
    }

    private void writeArray(BtArray array) throws IOException {
        nesting.enter(array);
        json.writeStartArray();
        for (int i = 0; i < array.size(); i++) {
            writePair(array.ref(i), array.bits(i));
        }
        json.writeEndArray();
        nesting.leave();
    }

    private void writeFields(Fields fields) throws IOException {
        nesting.enter(fields);
        json.writeStartObject();
        @Nullable SerializedString[] names = quotedKeys(fields);
        for (int i = 0; i < fields.size(); i++) {
            if (!(fields instanceof Instance instance && instance.isPrivateAt(i))) {
                if (names != null && names[i] != null) {
                    json.writeFieldName(names[i]);
                } else {
                    json.writeFieldName(fields.keyAt(i));
                }
                Object ref = fields.refs[i];
                if (ref == null) {
                    Object computed = fields.valueIn(i);
                    writePair(Tag.refOf(computed), Tag.bitsOf(computed));
                } else {
                    writePair(ref, fields.bitsIn(i));
                }
            }
        }
        json.writeEndObject();
        nesting.leave();
    }

    /** The keys of a shared shape are checked for escapes once for all the objects that have it. */
    private static @Nullable SerializedString @Nullable [] quotedKeys(Fields fields) {
        Shape shape = fields.shape;
        if (shape.isShared() && shape.inJson == null) {
            @Nullable SerializedString[] names = new SerializedString[fields.size()];
            for (int i = 0; i < names.length; i++) {
                SerializedString name = new SerializedString(fields.keyAt(i));
                // It would spell escapes in upper case.
                names[i] = name.asQuotedChars().length == name.charLength() ? name : null;
            }
            shape.inJson = names;
        }
        return shape.inJson;
    }

    private void writeBytes(Bytes bytes) throws IOException {
        json.writeStartObject();
        json.writeStringField("type", "bytes");
        json.writeStringField("encoding", "base64");
        json.writeStringField("data", Base64.getEncoder().encodeToString(bytes.data()));
        json.writeEndObject();
    }

    /** A class of its own, so that compact JSON loads none of this. */
    private static final class Indentation {
        private static final DefaultIndenter INDENTER = new DefaultIndenter("  ", "\n");
        private static final DefaultPrettyPrinter MODEL = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(INDENTER)
                .withArrayIndenter(INDENTER);

        static void applyTo(JsonGenerator json) {
            json.setPrettyPrinter(MODEL.createInstance());
        }
    }

    /** The generator hands over its buffer at each escape, so there may be many small pieces. */
    private static final class BuilderWriter extends Writer {
        final TextBuilder text = TextBuilder.open();

        @Override
        public void write(char[] buffer, int offset, int count) {
            text.append(buffer, offset, count);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
