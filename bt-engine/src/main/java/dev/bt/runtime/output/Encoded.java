package dev.bt.runtime.output;

import dev.bt.runtime.BtArray;
import dev.bt.runtime.Fields;
import dev.bt.runtime.Text;
import dev.bt.runtime.Values;
import java.util.List;

/** A string that a built-in has encoded, marked so that a template does not encode it a second time. */
public final class Encoded extends Text {
    enum Form {
        JSON,
        PERCENT
    }

    private final String text;
    private final Form form;

    private Encoded(String text, Form form) {
        this.text = text;
        this.form = form;
    }

    /** Marks valid JSON. */
    public static Encoded json(String json) {
        return new Encoded(json, Form.JSON);
    }

    /** Marks text that is fit for the query of a URL. */
    public static Encoded percent(String query) {
        return new Encoded(query, Form.PERCENT);
    }

    /** Whether the value's text is one JSON document, with nothing but white space around it. */
    public static boolean isJson(Object value) {
        if (value instanceof Pieces pieces) {
            List<Object> parts = pieces.parts().stream()
                    .filter(part -> !(Values.isString(part) && part.toString().isBlank()))
                    .limit(2)
                    .toList();
            return parts.size() == 1 && isJson(parts.get(0));
        }
        return value instanceof BtArray || value instanceof Fields || is(value, Form.JSON);
    }

    static boolean is(Object value, Form form) {
        return value instanceof Encoded encoded && encoded.form == form;
    }

    @Override
    public String toString() {
        return text;
    }
}
