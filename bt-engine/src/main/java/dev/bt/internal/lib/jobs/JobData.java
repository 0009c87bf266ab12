package dev.bt.internal.lib.jobs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.json.JsonReader;
import dev.bt.internal.render.Markup;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Base64;

/**
 * A job's data as JSON, which every later release must go on reading. A value that JSON lacks is a string of {@code $},
 * its type, a colon and its text, as in {@code "$decimal:4.50"}. A String that starts with {@code $} has the type {@code text}.
 */
final class JobData {
    /** Writes ASCII alone, so the character set of a database cannot harm it. */
    static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private static final int DEPTH = 100;
    private static final int LONGEST = 1 << 20;
    private static final String MARK = "$";

    private JobData() {}

    static String write(Object data) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(data, json, text, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        checkLength(text.size());
        return text.toString(StandardCharsets.US_ASCII);
    }

    private static void write(Object value, JsonGenerator json, ByteArrayOutputStream text, int depth)
            throws IOException {
        if (depth > DEPTH) {
            throw new Fault("a job's data is cyclic, or nested more than " + DEPTH + " deep");
        }
        checkLength(text.size());
        if (value == Nil.NULL) {
            json.writeNull();
        } else if (value instanceof Long
                || value instanceof Boolean
                || (value instanceof Double number && Double.isFinite(number))) {
            json.writeRawValue(value.toString());
        } else if (value instanceof BtArray array) {
            json.writeStartArray();
            for (int i = 0; i < array.size(); i++) {
                write(array.get(i), json, text, depth + 1);
            }
            json.writeEndArray();
        } else if (value instanceof BtObject object) {
            json.writeStartObject();
            for (int i = 0; i < object.size(); i++) {
                checkLength(object.keyAt(i).length());
                json.writeFieldName(object.keyAt(i));
                write(object.valueAt(i), json, text, depth + 1);
            }
            json.writeEndObject();
        } else {
            String string = stringOf(value);
            checkLength(string.length());
            json.writeString(string);
        }
    }

    private static String stringOf(Object value) {
        if (value instanceof Markup.Holder holder) {
            return stringOf(holder.markup());
        } else if (value instanceof Markup) {
            return MARK + "html:" + value;
        } else if (Values.isString(value)) {
            String text = value.toString();
            return text.startsWith(MARK) ? MARK + "text:" + text : text;
        } else if (value == Nil.EMPTY) {
            return MARK + "empty:";
        } else if (value instanceof Double) {
            return MARK + "float:" + value;
        } else if (value instanceof Decimal decimal) {
            return MARK + "decimal:" + decimal.asNumber();
        } else if (value instanceof DateValue date) {
            return MARK + "date:" + date.toInstant() + " " + date.zone();
        } else if (value instanceof Bytes bytes) {
            checkLength(bytes.data().length);
            return MARK + "bytes:" + Base64.getEncoder().encodeToString(bytes.data());
        }
        throw new Fault("a job's data cannot be stored: it is or holds a value of type " + Values.typeName(value));
    }

    private static void checkLength(int length) {
        if (length > LONGEST) {
            throw new Fault("a job's data may take 1 MiB as JSON; store a larger value, and pass its id or path");
        }
    }

    static Object read(String text) {
        Object json = JsonReader.parseOwn(text);
        if (json == null) {
            throw damaged();
        }
        try {
            return unmarked(json);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
            throw damaged();
        }
    }

    private static Fault damaged() {
        return new Fault("the job's data is damaged in its table");
    }

    private static Object unmarked(Object value) {
        if (value instanceof BtArray array) {
            BtArray elements = new BtArray();
            for (int i = 0; i < array.size(); i++) {
                elements.add(unmarked(array.get(i)));
            }
            return elements;
        } else if (value instanceof BtObject object) {
            for (int i = 0; i < object.size(); i++) {
                object.put(object.keyAt(i), unmarked(object.valueAt(i)));
            }
        } else if (value instanceof String string && string.startsWith(MARK)) {
            int colon = string.indexOf(':');
            return valueOf(string.substring(MARK.length(), colon), string.substring(colon + 1));
        }
        return value;
    }

    private static Object valueOf(String type, String text) {
        return switch (type) {
            case "text" -> text;
            case "html" -> Markup.of(text);
            case "empty" -> Nil.EMPTY;
            case "float" -> Double.valueOf(text);
            case "decimal" -> Decimal.of(new BigDecimal(text));
            case "bytes" -> new Bytes(Base64.getDecoder().decode(text));
            case "date" -> {
                int space = text.indexOf(' ');
                yield DateValue.of(Instant.parse(text.substring(0, space)), ZoneId.of(text.substring(space + 1)));
            }
            default -> throw new Fault("the job's data holds a type that this release does not know: " + type);
        };
    }
}
