package dev.bt.spi.tools;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an editor shows of a name.
 *
 * @param parameters as they are written in a signature, or null if it is no function
 * @param doc as Markdown; it may be empty
 */
public record NameInfo(String name, Kind kind, @Nullable List<String> parameters, String doc) {
    /** What a name stands for. */
    public enum Kind {
        FUNCTION,
        METHOD,
        CLASS,
        CONSTANT,
        VARIABLE,
        KEY,
        KEYWORD,
        FILE,
        FOLDER
    }

    public String signature() {
        return parameters == null ? name : name + "(" + String.join(", ", parameters) + ")";
    }
}
