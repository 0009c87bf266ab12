package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One function, or the top level of a unit, while it is parsed. It holds the rules for constants and jumps. */
final class Scope {
    private final Source source;
    private final @Nullable Scope topLevel;
    private final Map<String, Name> constants = new HashMap<>();

    /** Shared by all the scopes of a unit. */
    private final Map<String, Name> functionConstants;

    /** The labels of the loops that a jump could reach from here; null stands for a loop without one. */
    private List<@Nullable String> loops = new ArrayList<>();

    Scope(Source source) {
        this(source, null, new HashMap<>());
    }

    private Scope(Source source, @Nullable Scope topLevel, Map<String, Name> functionConstants) {
        this.source = source;
        this.topLevel = topLevel;
        this.functionConstants = functionConstants;
    }

    Scope nestedFunction() {
        return new Scope(source, topLevel == null ? this : topLevel, functionConstants);
    }

    boolean isTopLevel() {
        return topLevel == null;
    }

    /** Notes a name that {@code =}, destructuring, {@code fn} or {@code class} gives a value. */
    void define(Name name) {
        if (!name.isConstant()) {
            return;
        }
        Name other = constants.put(name.text(), name);
        if (other == null) {
            other = (topLevel == null ? functionConstants : topLevel.constants).get(name.text());
        }
        if (other != null) {
            throw constantError(name, "is already defined on line " + source.line(other.at()));
        }
        if (topLevel != null) {
            functionConstants.putIfAbsent(name.text(), name);
        }
    }

    /** Refuses a constant in a place that needs a variable. The use completes "cannot be ...". */
    void requireVariable(Name name, String use) {
        if (name.isConstant()) {
            throw constantError(name, "cannot be " + use);
        }
    }

    private SyntaxError constantError(Name name, String problem) {
        return source.error(
                name.at(),
                "the constant '" + name.text() + "' " + problem + "; a variable's name starts in lower case");
    }

    void enterLoop(@Nullable String label) {
        loops.add(label);
    }

    void leaveLoop() {
        loops.remove(loops.size() - 1);
    }

    /** Puts the enclosing loops out of reach, and gives them for {@link #restoreLoops}. */
    List<@Nullable String> hideLoops() {
        List<@Nullable String> hidden = loops;
        loops = new ArrayList<>();
        return hidden;
    }

    void restoreLoops(List<@Nullable String> hidden) {
        loops = hidden;
    }

    void requireLoop(Token jump, @Nullable String label) {
        if (label == null ? loops.isEmpty() : !loops.contains(label)) {
            String loop = label == null ? "a loop" : "a loop labelled '" + label + "'";
            throw source.error(
                    jump.at(),
                    jump.quoted() + " is not inside " + loop
                            + "; it cannot leave a function, a tag or a 'defer' block");
        }
    }
}
