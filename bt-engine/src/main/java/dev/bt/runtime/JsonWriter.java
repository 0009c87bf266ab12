package dev.bt.runtime;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;

/** Writes values as JSON. */
public final class JsonWriter {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private final StringWriter text = new StringWriter();

    private JsonWriter() {}

    /** JSON with no white space, which is also the text of a container. */
    public static String compact(Object value) {
        JsonWriter writer = new JsonWriter();
        try (JsonGenerator json = FACTORY.createGenerator(writer.text)) {
            writer.write(json, value, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.text.toString();
    }

    private void write(JsonGenerator json, Object value, int depth) throws IOException {
        if (depth > Limits.VALUE_DEPTH) {
            throw new Fault("a value that is cyclic, or nested more than " + Limits.VALUE_DEPTH + " deep, has no text");
        }
        Limits.checkString(text.getBuffer().length());
        if (value instanceof Nil || (value instanceof Double number && !Double.isFinite(number))) {
            json.writeNull();
        } else if (value instanceof Number || value instanceof Boolean) {
            json.writeRawValue(Values.text(value));
        } else if (value instanceof BtArray array) {
            json.writeStartArray();
            for (int i = 0; i < array.size(); i++) {
                write(json, array.get(i), depth + 1);
            }
            json.writeEndArray();
        } else if (value instanceof Fields fields) {
            json.writeStartObject();
            for (int i = 0; i < fields.size(); i++) {
                if (!(fields instanceof Instance instance && instance.isPrivateAt(i))) {
                    json.writeFieldName(fields.keyAt(i));
                    write(json, fields.valueAt(i), depth + 1);
                }
            }
            json.writeEndObject();
        } else if (value instanceof Bytes bytes) {
            json.writeStartObject();
            json.writeStringField("type", "bytes");
            json.writeStringField("encoding", "base64");
            json.writeStringField("data", Base64.getEncoder().encodeToString(bytes.data()));
            json.writeEndObject();
        } else {
            json.writeString(Values.text(value));
        }
    }
}
