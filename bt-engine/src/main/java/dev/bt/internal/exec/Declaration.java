package dev.bt.internal.exec;

import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.annot.Takes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code @Builtin} annotation and its member say.
 *
 * @param owner the binary name of the declaring class
 * @param receiver the binary name of the receivers' class, or null for a global
 * @param parameters what scripts pass, or null for a constant
 * @param result the Java name of the type of a constant, or of what a call gives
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
        boolean added,
        String result,
        boolean mayGiveEmpty,
        String unbuilt) {

    /** What the argument at that index is to the built-in. */
    public Takes.Role roleOf(int index) {
        return parameters == null || index < 0 || index >= parameters.size()
                ? Takes.Role.DATA
                : parameters.get(index).role();
    }

    public String missingArgument(String parameter) {
        return name + "() needs the argument '" + parameter + "'";
    }

    public String tooManyArguments(int given) {
        int most = mostArguments();
        String allowed = most == 0 ? "no arguments" : "at most " + most + (most == 1 ? " argument" : " arguments");
        return name + "() takes " + allowed + ", but was given " + given;
    }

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
     * @param keys those that an object of options may have; none if it is no such object
     */
    public record Parameter(
            String name,
            @Nullable String defaultValue,
            boolean optional,
            boolean rest,
            Takes.Role role,
            List<String> keys) {
        public boolean isRequired() {
            return defaultValue == null && !optional && !rest;
        }
    }
}
