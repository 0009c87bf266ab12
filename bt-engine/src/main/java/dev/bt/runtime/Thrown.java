package dev.bt.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one failure that {@code catch} sees: a thrown value. */
public final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Shape OUTSIDE_FAILURE = Shape.of(List.of("kind", "message", "code"));

    private final transient Object value;

    public Thrown(Object value) {
        this(value, true);
    }

    private Thrown(Object value, boolean notesPlace) {
        super(null, null, false, notesPlace);
        this.value = value;
    }

    /** For a throw that a {@code catch} awaits: nobody will ask for its call stack, which is most of its cost. */
    public static Thrown withoutPlace(Object value) {
        return new Thrown(value, false);
    }

    /**
     * A failure of the outside world, as {@code {kind, message, code}}.
     *
     * @param kind the module's name
     * @param code the server's or system's code, a {@code Long} or String, or null if there is none
     */
    public static Thrown outside(String kind, String message, @Nullable Object code) {
        return new Thrown(BtObject.of(OUTSIDE_FAILURE, kind, message, code == null ? Nil.EMPTY : code));
    }

    public Object value() {
        return value;
    }
}
