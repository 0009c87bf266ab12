package dev.bt.servlet.internal.session;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * The session attribute: a String, which any container can persist or replicate without our classes. It reads
 * {@code VERSION;TOKEN;JSON}. Every later release must go on reading every earlier version.
 *
 * <p>In version 2, a Decimal is a JSON string of {@code $} and its digits, and a String that starts with {@code $} gets
 * a second one. A session with no Decimal is written as version 1, which nodes of an earlier release can share.
 */
final class SessionFormat {
    /** @param token the CSRF token, or "" if none has been issued */
    record Contents(String token, ScriptObject data) {}

    private static final String PLAIN = "1;";
    private static final String WITH_DECIMALS = "2;";
    private static final String MARK = "$";
    private static final int DEPTH = 100;
    private static final JsonFactory JSON = new JsonFactory();

    private final boolean marksDecimals;
    private final StringWriter text = new StringWriter();
    private boolean hasDecimal;

    private SessionFormat(boolean marksDecimals) {
        this.marksDecimals = marksDecimals;
    }

    static String write(Contents contents) {
        SessionFormat plain = new SessionFormat(false);
        String stored = plain.textOf(contents);
        return plain.hasDecimal ? new SessionFormat(true).textOf(contents) : stored;
    }

    private String textOf(Contents contents) {
        text.append(marksDecimals ? WITH_DECIMALS : PLAIN)
                .append(contents.token())
                .append(';');
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, contents.data(), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Unlike a value's ordinary JSON, this keeps a whole Float a Float. */
    @SuppressWarnings("JdkObsolete") // It is the writer's own buffer.
    private void write(JsonGenerator json, Object value, int depth) throws IOException {
        if (depth > DEPTH) {
            throw new Fault("web.session is cyclic, or nested more than " + DEPTH + " deep");
        }
        Limits.checkString(text.getBuffer().length());
        if (value instanceof Nil || (value instanceof Double number && !Double.isFinite(number))) {
            json.writeNull();
        } else if (value instanceof Number || value instanceof Boolean) {
            json.writeRawValue(value.toString());
        } else if (value instanceof ScriptArray array) {
            json.writeStartArray();
            for (int i = 0; i < array.size(); i++) {
                write(json, array.get(i), depth + 1);
            }
            json.writeEndArray();
        } else if (value instanceof ScriptObject object) {
            json.writeStartObject();
            for (int i = 0; i < object.size(); i++) {
                json.writeFieldName(object.keyAt(i));
                write(json, object.valueAt(i), depth + 1);
            }
            json.writeEndObject();
        } else if (value instanceof LibraryValue library && library.asNumber() != null) {
            hasDecimal = true;
            json.writeString(MARK + library.asNumber());
        } else {
            String string = ScriptValues.text(value);
            json.writeString(marksDecimals && string.startsWith(MARK) ? MARK + string : string);
        }
    }

    /** A fault for what a later release has written, so that this one does not overwrite it. */
    static Contents read(String stored) {
        int tokenEnd = stored.indexOf(';', PLAIN.length());
        boolean isMarked = stored.startsWith(WITH_DECIMALS);
        if ((isMarked || stored.startsWith(PLAIN))
                && tokenEnd > 0
                && ScriptValues.parseOwnJson(stored.substring(tokenEnd + 1)) instanceof ScriptObject data) {
            return new Contents(
                    stored.substring(PLAIN.length(), tokenEnd), isMarked ? (ScriptObject) unmarked(data) : data);
        }
        throw unknownFormat();
    }

    private static Object unmarked(Object value) {
        if (value instanceof ScriptArray array) {
            List<Object> elements = new ArrayList<>();
            for (int i = 0; i < array.size(); i++) {
                elements.add(unmarked(array.get(i)));
            }
            return ScriptValues.arrayOf(elements);
        } else if (value instanceof ScriptObject object) {
            for (int i = 0; i < object.size(); i++) {
                object.put(object.keyAt(i), unmarked(object.valueAt(i)));
            }
        } else if (value instanceof String string && string.startsWith(MARK)) {
            String rest = string.substring(MARK.length());
            return rest.startsWith(MARK) ? rest : decimalOf(rest);
        }
        return value;
    }

    private static Object decimalOf(String digits) {
        try {
            return ScriptValues.decimal(new BigDecimal(digits));
        } catch (NumberFormatException e) {
            throw unknownFormat();
        }
    }

    private static Fault unknownFormat() {
        return new Fault("the session is stored in a format that this release does not know");
    }
}
