package dev.bt.engine;

import dev.bt.internal.host.view.JavaToScript;
import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Cancelled;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/** What a host's own {@link dev.bt.annot.Builtin} functions need: structured values, failures and the deadline. */
public final class Host {
    private Host() {}

    /**
     * Turns Java data into a script value. Text, characters, enums, UUIDs, dates and times become Strings; whole numbers
     * Ints; {@code BigDecimal} a Decimal; other numbers Floats; {@code byte[]} Bytes; collections and arrays Arrays; maps
     * and records Objects; an {@code Optional} its content; and null {@code null}. Any other object of the application
     * becomes a read-only view. What scripts must not have, such as a file or a thread, fails the script that uses it.
     *
     * @throws IllegalArgumentException if a collection, map or record holds itself
     */
    public static Object toScript(@Nullable Object data) {
        try {
            return JavaToScript.convert(data);
        } catch (Cancelled stopped) {
            throw stopped;
        } catch (Fault refused) {
            throw new IllegalArgumentException(refused.getMessage(), refused);
        }
    }

    /**
     * Copies a script value into a {@code String}, {@code Long}, {@code Double}, {@code BigDecimal}, {@code Boolean},
     * {@code byte[]}, {@code List} or ordered {@code Map}. {@code empty} and {@code null} give null, a view its object, an
     * instance its public fields, and any other value, such as a Date or a function, its text.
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
