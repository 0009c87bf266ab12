package dev.bt.servlet.internal.limit;

import dev.bt.spi.Setting;

/** A request that we turn down. Its message goes to the visitor, so it holds no data. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static Refusal notFound() {
        return new Refusal(404, "Not found");
    }

    /** The 404 of a template, as a developer is told it. */
    public static Refusal templateAsPage(String path) {
        return new Refusal(
                404, path + " starts with '# TPL', so it is a template and no page; include it from a script");
    }

    public static Refusal malformed(String message) {
        return new Refusal(400, message);
    }

    public static Refusal tooLarge(String what, int limit, Setting setting) {
        return new Refusal(413, what + " exceeds the limit of " + limit + " (" + setting.key() + ")");
    }

    public static Refusal stopping() {
        return new Refusal(503, "The site is shutting down");
    }

    /** Whether the site's error page shows it. The others come from no browser, or from a site too busy to run a page. */
    public boolean isForErrorPage() {
        return status == 404 || status == 413;
    }

    public int status() {
        return status;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
