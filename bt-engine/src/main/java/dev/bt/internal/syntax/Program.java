package dev.bt.internal.syntax;

/** A parsed file or {@code eval} string. The body of a template file is one print of its template. */
public record Program(Source source, Expr.Block body, Kind kind) {
    /** What the first line of the file declares it to be. */
    public enum Kind {
        SCRIPT,
        /** {@code # TPL} */
        TEMPLATE,
        /** {@code # TPL raw}, whose values are never escaped. */
        RAW_TEMPLATE
    }
}
