package dev.bt.runtime.ops;

import dev.bt.runtime.Run;
import dev.bt.runtime.Thrown;
import dev.bt.syntax.Source;
import dev.bt.syntax.SyntaxError;

/** {@code throw} and {@code catch}. */
public final class Throws {
    private Throws() {}

    public static Thrown thrown(Object value, Run run) {
        return run.isCatching() ? Thrown.withoutPlace(value) : new Thrown(value);
    }

    /** The pair that a {@code catch} receives, once the run is back where its {@code try} began. */
    public static Object caught(Thrown thrown, long mark, Run run) {
        run.unwind(mark);
        return run.unboxed(thrown.value());
    }

    /** The compile error of a malformed tag that has now been reached. */
    public static SyntaxError malformed(Source source, int offset, String reason) {
        return source.error(offset, reason);
    }
}
