package dev.bt.runtime;

/** A string that is known to be HTML, so that a template inserts it without escaping it again. */
public final class Markup extends Text {
    private final String html;

    public Markup(String html) {
        this.html = html;
    }

    @Override
    public String toString() {
        return html;
    }
}
