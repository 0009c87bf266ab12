package dev.bt.runtime.ops;

import static dev.bt.linkage.Operand.BOXED;
import static dev.bt.linkage.Operand.KNOWN_INT;
import static dev.bt.linkage.Operand.SMALL_INT;

import dev.bt.linkage.Gives;
import dev.bt.linkage.Op;
import dev.bt.linkage.Performs;
import dev.bt.runtime.Run;
import dev.bt.runtime.Thrown;
import dev.bt.syntax.Source;
import dev.bt.syntax.SyntaxError;

/** {@code throw} and {@code catch}. */
public final class Throws {
    private Throws() {}

    @Performs(op = Op.THROWN, takes = BOXED)
    public static Thrown thrown(Object value, Run run) {
        return run.isCatching() ? Thrown.withoutPlace(value) : new Thrown(value);
    }

    /** The pair that a {@code catch} receives, once the run is back where its {@code try} began. */
    @Performs(
            op = Op.CAUGHT,
            takes = {BOXED, KNOWN_INT},
            gives = Gives.PAIR,
            changesCells = true)
    public static Object caught(Thrown thrown, long mark, Run run) {
        run.unwind(mark);
        return run.unboxed(thrown.value());
    }

    /** The compile error of a malformed tag that has now been reached. */
    @Performs(
            op = Op.MALFORMED,
            takes = {BOXED, SMALL_INT, BOXED})
    public static SyntaxError malformed(Source source, int offset, String reason) {
        return source.error(offset, reason);
    }
}
