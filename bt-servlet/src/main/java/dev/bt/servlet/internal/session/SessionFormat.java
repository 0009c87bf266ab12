package dev.bt.servlet.internal.session;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/**
 * The session attribute: a String, which any container can persist or replicate without our classes. It reads
 * {@code VERSION;TOKEN;JSON}. Every later release must go on reading every earlier version.
 */
final class SessionFormat {
    /** @param token the CSRF token, or "" if none has been issued */
    record Contents(String token, ScriptObject data) {}

    private static final String VERSION = "1;";
    private static final int DEPTH = 100;
    private static final JsonFactory JSON = new JsonFactory();

    private SessionFormat() {}

    static String write(Contents contents) {
        StringWriter text =
                new StringWriter().append(VERSION).append(contents.token()).append(';');
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, contents.data(), text.getBuffer(), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Unlike a value's ordinary JSON, this keeps a whole Float a Float. */
    @SuppressWarnings("JdkObsolete") // It is the writer's own buffer.
    private static void write(JsonGenerator json, Object value, StringBuffer written, int depth) throws IOException {
        if (depth > DEPTH) {
            throw new Fault("web.session is cyclic, or nested more than " + DEPTH + " deep");
        }
        Limits.checkString(written.length());
        if (value instanceof Nil || (value instanceof Double number && !Double.isFinite(number))) {
            json.writeNull();
        } else if (value instanceof Number || value instanceof Boolean) {
            json.writeRawValue(value.toString());
        } else if (value instanceof ScriptArray array) {
            json.writeStartArray();
            for (int i = 0; i < array.size(); i++) {
                write(json, array.get(i), written, depth + 1);
            }
            json.writeEndArray();
        } else if (value instanceof ScriptObject object) {
            json.writeStartObject();
            for (int i = 0; i < object.size(); i++) {
                json.writeFieldName(object.keyAt(i));
                write(json, object.valueAt(i), written, depth + 1);
            }
            json.writeEndObject();
        } else {
            json.writeString(ScriptValues.text(value));
        }
    }

    /** A fault for what a later release has written, so that this one does not overwrite it. */
    static Contents read(String stored) {
        int tokenEnd = stored.indexOf(';', VERSION.length());
        if (stored.startsWith(VERSION)
                && tokenEnd > 0
                && ScriptValues.parseOwnJson(stored.substring(tokenEnd + 1)) instanceof ScriptObject data) {
            return new Contents(stored.substring(VERSION.length(), tokenEnd), data);
        }
        throw new Fault("the session is stored in a format that this release does not know");
    }
}
