package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.syntax.Source;
import dev.bt.spi.text.UrlPasswords;
import dev.bt.spi.tools.Finding;
import dev.bt.spi.tools.Finding.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Collects and words what the checks find in one file. */
final class Findings {
    /** Silences the warnings of the line that holds it. */
    private static final String WAIVER = "bt-check: ignore";

    private final Set<Integer> waived = new HashSet<>();
    private final IndexedFile file;
    private final List<Finding> found = new ArrayList<>();

    Findings(IndexedFile file) {
        this.file = file;
        String text = file.source().text();
        for (int at = text.indexOf(WAIVER); at >= 0; at = text.indexOf(WAIVER, at + 1)) {
            waived.add(file.source().line(at));
        }
    }

    void error(int offset, String message) {
        add(Severity.ERROR, offset, message);
    }

    void warning(int offset, String message) {
        add(Severity.WARNING, offset, message);
    }

    void errorIf(boolean isSure, int offset, String message) {
        add(isSure ? Severity.ERROR : Severity.WARNING, offset, message);
    }

    private void add(Severity severity, int offset, String message) {
        Source source = file.source();
        if (severity == Severity.WARNING && waived.contains(source.line(offset))) {
            return;
        }
        String description = source.describe(offset, (severity == Severity.ERROR ? "error: " : "warning: ") + message);
        found.add(new Finding(
                severity,
                source.line(offset),
                source.column(offset),
                file.wordAt(offset),
                UrlPasswords.masked(message),
                description));
    }

    List<Finding> inOrder() {
        found.sort(Comparator.comparingInt(Finding::line).thenComparingInt(Finding::column));
        return found;
    }
}
