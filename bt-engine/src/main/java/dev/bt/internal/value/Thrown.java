package dev.bt.internal.value;

import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one failure that {@code catch} sees: a thrown value. */
public final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Shape OUTSIDE_FAILURE = Shape.of(List.of("kind", "message", "code"));

    private final transient Object value;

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
        super(null, null, false, place == null);
        this.value = value;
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

    /** The {@code message} of a failure made by {@link #outside}, and otherwise null. */
    @Override
    public @Nullable String getMessage() {
        return value instanceof BtObject failure && failure.get("message") instanceof String text ? text : null;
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
