package dev.bt.internal.analysis;

import dev.bt.internal.syntax.SyntaxError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The errors of a file, an {@code eval} string or one tag. */
final class UnitErrors {
    private final List<SyntaxError> fromParser;
    private final List<SyntaxError> fromResolver = new ArrayList<>();

    UnitErrors(List<SyntaxError> fromParser) {
        this.fromParser = fromParser;
    }

    void add(SyntaxError error) {
        fromResolver.add(error);
    }

    /** The parser's later errors may follow from its first, even those that point further up. */
    @Nullable
    SyntaxError first() {
        SyntaxError first = fromParser.isEmpty() ? null : fromParser.get(0);
        for (SyntaxError error : fromResolver) {
            if (first == null || error.at() < first.at()) {
                first = error;
            }
        }
        return first;
    }

    List<SyntaxError> all() {
        List<SyntaxError> all = new ArrayList<>(fromParser);
        all.addAll(fromResolver);
        return all;
    }
}
