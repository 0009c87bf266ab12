package dev.bt.internal.exec;

import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code @Builtin} annotation and its member say.
 *
 * @param owner the binary name of the declaring class
 * @param receiver the binary name of the receivers' class, or null for a global
 * @param parameters what scripts pass, or null for a constant
 */
public record Declaration(
        String name,
        String owner,
        @Nullable String receiver,
        @Nullable List<Parameter> parameters,
        String doc,
        String example,
        String prints,
        InRequest inRequest,
        String rejection,
        Permission permission,
        boolean constructor,
        boolean added) {

    /** How many arguments a call may have. */
    public int mostArguments() {
        if (parameters == null || parameters.isEmpty()) {
            return 0;
        }
        return parameters.get(parameters.size() - 1).rest() ? Integer.MAX_VALUE : parameters.size();
    }

    /**
     * One parameter as scripts see it.
     *
     * @param optional whether it may be left out although it has no default
     * @param rest whether it takes all remaining arguments
     */
    public record Parameter(String name, @Nullable String defaultValue, boolean optional, boolean rest) {}
}
