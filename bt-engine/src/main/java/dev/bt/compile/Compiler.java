package dev.bt.compile;

import dev.bt.runtime.Unit;
import dev.bt.syntax.Program;

/** Compiles a program. */
public final class Compiler {
    /** Makes the value of a regex literal, or raises a fault if the pattern is invalid. */
    public interface Regexes {
        Object of(String source, String flags);
    }

    private final Regexes regexes;

    public Compiler(Regexes regexes) {
        this.regexes = regexes;
    }

    /** The code of a program; a {@code SyntaxError} if a regex literal is invalid. */
    public Unit compile(Program program) {
        throw new UnsupportedOperationException("the passes are not written yet: " + regexes);
    }
}
