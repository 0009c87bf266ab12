package dev.bt.engine;

import dev.bt.internal.platform.JavaToScript;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/** What a host's own {@link dev.bt.annot.Builtin} functions need: structured values, failures and the deadline. */
public final class Host {
    private Host() {}

    /**
     * Copies plain Java data into a script value. Text, characters, enums, UUIDs and {@code java.time} values become
     * Strings; whole numbers Ints; other numbers Floats; {@code byte[]} Bytes; collections and arrays Arrays; maps and
     * records Objects; and null {@code null}.
     *
     * @throws IllegalArgumentException if the data holds anything else, or is cyclic
     */
    public static Object toScript(@Nullable Object data) {
        return JavaToScript.copy(data);
    }

    /**
     * Copies a script value into a {@code String}, {@code Long}, {@code Double}, {@code Boolean}, {@code byte[]},
     * {@code List} or ordered {@code Map}. {@code empty} and {@code null} give null, an instance gives its public
     * fields, and any other value, such as a Date or a function, gives its text.
     */
    public static @Nullable Object toJava(Object value) {
        return ScriptToJava.copy(value);
    }

    /** An exception to throw for a failure that scripts may catch, as {@code {kind, message, code}}. */
    public static RuntimeException failure(String kind, String message) {
        return Thrown.outside(kind, message, null);
    }

    /** An exception to throw for a mistake in the calling script. No {@code catch} intercepts it. */
    public static RuntimeException fault(String message) {
        return new Fault(message);
    }

    /** Throws if the calling script has been cancelled or is past its deadline. Call it now and then in long work. */
    public static void checkDeadline() {
        Budget.poll();
    }
}
