package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.spi.Finding;
import dev.bt.spi.Finding.Severity;

/** Words what a check has found. */
final class Findings {
    private Findings() {}

    static Finding error(SyntaxError error) {
        return at(error.source(), error.at(), Severity.ERROR, error.reason());
    }

    static Finding warning(Source source, int offset, String message) {
        return at(source, offset, Severity.WARNING, message);
    }

    private static Finding at(Source source, int offset, Severity severity, String message) {
        String description = source.describe(offset, severity == Severity.WARNING ? "warning: " + message : message);
        return new Finding(severity, source.line(offset), source.column(offset), message, description);
    }
}
