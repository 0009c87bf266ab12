package dev.bt.servlet.internal.script;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.bt.runtime.BtArray;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Nil;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads JSON into script values. */
final class JsonReader {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonReader() {}

    /** Null if the text is malformed. */
    static @Nullable Object parse(String text) {
        try (JsonParser json = JSON.createParser(text)) {
            Object value = json.nextToken() == null ? null : value(json);
            return json.nextToken() == null ? value : null;
        } catch (IOException malformed) {
            return null;
        }
    }

    private static Object value(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_ARRAY) {
            BtArray array = new BtArray();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                array.add(value(json));
            }
            return array;
        } else if (token == JsonToken.START_OBJECT) {
            BtObject object = new BtObject();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                object.put(key, value(json));
            }
            return object;
        }
        return switch (token) {
            case VALUE_NUMBER_INT -> json.getLongValue();
            case VALUE_NUMBER_FLOAT -> json.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_STRING -> json.getText();
            default -> Nil.NULL;
        };
    }
}
