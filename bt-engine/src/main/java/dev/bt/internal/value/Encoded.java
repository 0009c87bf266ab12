package dev.bt.internal.value;

/** A string that a built-in has encoded, marked so that a template does not encode it a second time. */
public final class Encoded extends Text {
    /** The encoding. */
    public enum Form {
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

    public static boolean is(Object value, Form form) {
        return value instanceof Encoded encoded && encoded.form == form;
    }

    @Override
    public String toString() {
        return text;
    }
}
