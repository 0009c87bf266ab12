package dev.bt.internal.syntax;

import java.util.List;

/**
 * A parsed file or {@code eval} string. The body of a template file is one print of its template.
 *
 * @param errors its syntax errors in the order in which they were found, apart from those of tags
 */
public record SyntaxTree(Source source, Expr.Block body, Kind kind, List<SyntaxError> errors) {
    public SyntaxTree {
        errors = List.copyOf(errors);
    }

    /** What the first line of the file declares it to be. */
    public enum Kind {
        SCRIPT,
        /** {@code # TPL} */
        TEMPLATE,
        /** {@code # TPL raw}, whose values are never escaped. */
        RAW_TEMPLATE
    }
}
