package dev.bt.internal.value;

import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptCalls;
import dev.bt.spi.value.ScriptFrame;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one failure that {@code catch} sees: a thrown value. */
public final class Thrown extends RuntimeException implements ScriptCalls.Holder {
    private static final long serialVersionUID = 1;
    private static final Shape OUTSIDE_FAILURE = Shape.of(List.of("kind", "message", "code"));
    private static final Shape JAVA_FAILURE = Shape.of(List.of("kind", "type", "message"));

    private final transient Object value;
    private transient ScriptCalls scriptCalls;

    /** Stands in for a call stack that was not noted. */
    private final transient @Nullable ScriptFrame place;

    /** The throw that this one repeats. */
    private final @Nullable Thrown first;

    public Thrown(Object value) {
        this(value, null, null);
    }

    /**
     * @param place given for a throw that a {@code catch} awaits, to save the call stack, which is most of its cost
     * @param caught the earlier throw of this value, if a script has caught it and now throws it again
     */
    public Thrown(Object value, @Nullable ScriptFrame place, @Nullable Thrown caught) {
        this(value, place, caught, caught == null ? null : caught.getCause());
    }

    private Thrown(Object value, @Nullable ScriptFrame place, @Nullable Thrown caught, @Nullable Throwable cause) {
        super(null, cause, false, place == null);
        this.value = value;
        this.scriptCalls = place == null ? ScriptCalls.ofThisThread() : ScriptCalls.UNKNOWN;
        this.place = place;
        this.first = caught == null || caught.first == null ? caught : caught.first;
    }

    /**
     * A failure of the outside world, or bad data that came from it, as {@code {kind, message, code}}.
     *
     * @param kind the module's name
     * @param code the server's or system's code, a {@code Long} or String, or null if there is none
     */
    public static Thrown outside(String kind, String message, @Nullable Object code) {
        return new Thrown(BtObject.of(OUTSIDE_FAILURE, kind, message, code == null ? Nil.EMPTY : code));
    }

    /** An exception of the host's code, as {@code {kind: 'java', type, message}}. It stays the cause, for the log. */
    public static Thrown java(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        return new Thrown(
                BtObject.of(JAVA_FAILURE, "java", failure.getClass().getName(), message), null, null, failure);
    }

    /** The {@code message} of a failure made by {@link #outside}, and otherwise null. */
    @Override
    public @Nullable String getMessage() {
        return value instanceof BtObject failure && failure.get("message") instanceof String text ? text : null;
    }

    /** Puts the calls of a failure on another thread on top of this one's own. */
    public Thrown beneath(Throwable there) {
        StackTraceElement[] top = there.getStackTrace();
        StackTraceElement[] own = getStackTrace();
        StackTraceElement[] both = Arrays.copyOf(top, top.length + own.length);
        System.arraycopy(own, 0, both, top.length, own.length);
        setStackTrace(both);
        scriptCalls = scriptCalls.beneath(there);
        return this;
    }

    @Override
    public ScriptCalls scriptCalls() {
        return scriptCalls;
    }

    public Object value() {
        return value;
    }

    /** Where it was thrown, if it has no call stack. */
    public @Nullable ScriptFrame place() {
        return place;
    }

    /** The throw that this one repeats, or null. */
    public @Nullable Thrown first() {
        return first;
    }
}
