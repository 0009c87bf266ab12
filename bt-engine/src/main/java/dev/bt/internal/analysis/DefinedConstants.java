package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Expr.Name;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The constants defined so far in one function, or at the top level of a unit or tag. Two functions may share a name. */
final class DefinedConstants {
    private final Map<String, Name> own = new HashMap<>();
    private final @Nullable DefinedConstants topLevel;

    /** At the top level: those of all its functions. */
    private final Map<String, Name> inFunctions = new HashMap<>();

    DefinedConstants() {
        this.topLevel = null;
    }

    private DefinedConstants(DefinedConstants topLevel) {
        this.topLevel = topLevel;
    }

    DefinedConstants forFunction() {
        return new DefinedConstants(topLevel == null ? this : topLevel);
    }

    /** Notes a definition, and gives the earlier one that it clashes with, or null. */
    @Nullable
    Name define(Name constant) {
        Name earlier = own.putIfAbsent(constant.text(), constant);
        if (topLevel != null) {
            topLevel.inFunctions.putIfAbsent(constant.text(), constant);
        }
        return earlier != null ? earlier : (topLevel == null ? inFunctions : topLevel.own).get(constant.text());
    }
}
