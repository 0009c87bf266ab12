package dev.bt.internal.syntax;

/** A mistake in a script's text. The message holds the position, the reason and the source line. */
public final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Source source;
    private final int at;
    private final String reason;

    SyntaxError(Source source, int at, String reason) {
        // The position in the script is what matters, and a template may hold thousands of these.
        super(null, null, false, false);
        this.source = source;
        this.at = at;
        this.reason = reason;
    }

    public Source source() {
        return source;
    }

    /** The offset of the mistake in {@link Source#text()}. */
    public int at() {
        return at;
    }

    /** What is wrong, without the position. */
    public String reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return source.describe(at, reason);
    }
}
