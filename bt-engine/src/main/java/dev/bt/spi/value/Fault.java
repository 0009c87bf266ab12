package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/** A failure that scripts cannot catch. It carries a bare message; the engine adds the place. */
public class Fault extends RuntimeException implements ScriptCalls.Holder {
    private static final long serialVersionUID = 1;

    private final boolean fitForVisitors;
    private final transient ScriptCalls scriptCalls = ScriptCalls.ofThisThread();

    public Fault(String message) {
        this(message, null, false);
    }

    public Fault(String message, @Nullable Throwable cause) {
        this(message, cause, false);
    }

    protected Fault(String message, @Nullable Throwable cause, boolean fitForVisitors) {
        super(message, cause);
        this.fitForVisitors = fitForVisitors;
    }

    /** A passed limit. The message names the limit and holds no data, since a site's visitors see it. */
    public static Fault limit(String message) {
        return new Fault(message, null, true);
    }

    /** A call that a web request may not make; {@code why} gives the reason and what to use instead. */
    public static Fault rejection(String call, String why) {
        return new Fault(call + "() is not allowed in a web request: " + why, null, true);
    }

    @Override
    public final ScriptCalls scriptCalls() {
        return scriptCalls;
    }

    /** Whether the message may be shown to a site's visitors. */
    public boolean isFitForVisitors() {
        return fitForVisitors;
    }
}
