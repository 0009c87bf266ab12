package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.SMALL_INT;
import static dev.bt.internal.linkage.Operand.TRUTH;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.trace.CodeMap;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** {@code throw} and {@code catch}. */
public final class Throws {
    /** The last throws that a run has caught. A handler may catch others before it throws its own again. */
    private static final class Caught {
        private final @Nullable Thrown[] recent = new Thrown[8];
        private int next;

        void add(Thrown thrown) {
            recent[next] = thrown;
            next = (next + 1) % recent.length;
        }

        @Nullable
        Thrown withValue(Object value) {
            for (int age = 1; age <= recent.length; age++) {
                Thrown thrown = recent[Math.floorMod(next - age, recent.length)];
                if (thrown != null && Values.same(thrown.value(), value)) {
                    return thrown;
                }
            }
            return null;
        }
    }

    private Throws() {}

    /**
     * The exception of a {@code throw}.
     *
     * @param isCatchVariable whether the operand is the variable of a {@code catch} around the throw
     */
    @Performs(
            op = Op.THROWN,
            takes = {BOXED, BOXED, TRUTH})
    public static Thrown thrown(Object value, CodeMap.Frame place, boolean isCatchVariable, Run run) {
        // An equal text or number may have been thrown for another reason, but an object is only itself.
        boolean mayRepeat = isCatchVariable || value instanceof Fields || value instanceof BtArray;
        Caught caught = mayRepeat ? run.resources().startedLocal(Caught.class) : null;
        return new Thrown(value, run.isCatching() ? place : null, caught == null ? null : caught.withValue(value));
    }

    /** The pair that a {@code catch} receives, once the run is back where its {@code try} began. */
    @Performs(
            op = Op.CAUGHT,
            takes = {BOXED, KNOWN_INT},
            gives = Gives.PAIR,
            changesCells = true)
    public static Object caught(Thrown thrown, long mark, Run run) {
        run.unwind(mark);
        run.resources().local(Caught.class, owner -> new Caught()).add(thrown);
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
