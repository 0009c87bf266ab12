package dev.bt.internal.lib.system;

import static dev.bt.annot.Permission.FFI;

import dev.bt.annot.Builtin;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;

/** Stands where native calls would be, so that a script that needs them is told so. */
public final class Ffi extends LibraryValue {
    private static final String UNBUILT = "ffi is not supported; add a function written in Java to the host instead";

    @Builtin(name = "ffi", doc = "Native calls are not supported. A host can add its own functions in Java instead.")
    public static final Ffi INSTANCE = new Ffi();

    private Ffi() {}

    @Builtin(name = "load", permission = FFI, unbuilt = UNBUILT, doc = "Not supported: always a fault.")
    @SuppressWarnings("DoNotCallSuggester") // Only scripts call it.
    public void load(Object... args) {
        throw new Fault(UNBUILT);
    }

    @Builtin(name = "buffer", permission = FFI, unbuilt = UNBUILT, doc = "Not supported: always a fault.")
    public void buffer(Object... args) {
        load();
    }

    @Builtin(name = "close", unbuilt = UNBUILT, doc = "Not supported: always a fault.")
    public void close(Object... args) {
        load();
    }

    @Override
    public String typeName() {
        return "Ffi";
    }

    @Override
    public String text() {
        return "ffi";
    }
}
