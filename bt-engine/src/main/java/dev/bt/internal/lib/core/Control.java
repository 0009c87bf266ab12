package dev.bt.internal.lib.core;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Exit;
import dev.bt.internal.exec.Run;
import dev.bt.internal.render.Markup;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Assertions, the console, the end of a script and chance. */
public final class Control {
    private Control() {}

    @Builtin(
            name = "assert",
            doc = "Gives `true` if the condition holds. Otherwise the script fails with the message, and `catch`"
                    + " cannot stop that.",
            example = "print assert(1 < 2, 'order')",
            prints = "true")
    public static boolean check(boolean condition, @Default("") Object message) {
        if (!condition) {
            String text = Values.text(message);
            throw new Fault(text.isEmpty() ? "assertion failed" : "assertion failed: " + text);
        }
        return true;
    }

    @Builtin(
            name = "echo",
            doc = "Writes the values, with spaces between them, as one line on the console. In a servlet container"
                    + " that is the log, never the response.")
    public static void echo(Run run, Object... values) {
        // What was printed earlier must not be overtaken on a terminal.
        run.output().flush();
        run.platform().console().println(line(values));
    }

    /** The values as {@code print} shows them, with spaces between them. */
    static String line(Object[] values) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < values.length; i++) {
            String text = Values.display(values[i]);
            Limits.checkString((long) line.length() + text.length());
            line.append(i == 0 ? "" : " ").append(text);
        }
        return line.toString();
    }

    @Builtin(
            name = "exit",
            doc = "Prints the value, if there is one, and ends the script successfully from any depth. The value"
                    + " is not a status code.",
            example = "exit('done')\nprint 'never'",
            prints = "done")
    @SuppressWarnings("DoNotCallSuggester") // Scripts call it in order to throw.
    public static void exit(Run run, @Takes(Takes.Role.OUTPUT) @Nullable Object value) {
        // Taking the run makes compiled code store its globals first, for the deferred blocks that read them.
        throw new Exit(value != null && run.output().isEscaping() ? asMarkup(value) : value);
    }

    /** The template is abandoned before the value is printed, so it can no longer do the escaping. */
    private static Object asMarkup(Object value) {
        return value instanceof Markup || value instanceof Markup.Holder
                ? value
                : Markup.escaping(Values.display(value));
    }

    @Builtin(
            name = "rand",
            doc = "A random number from the smaller bound up to, but without, the larger: a Float if either bound"
                    + " is one, otherwise an Int. With no bounds, a Float below 1. For secrets use"
                    + " `crypto.random_bytes`.",
            example = "print [1, 2, 3].contains(rand(1, 4))",
            prints = "true")
    public static Object rand(@Nullable Object a, @Nullable Object b) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (a == null) {
            return random.nextDouble();
        }
        Object other = b == null ? (Object) 0L : b;
        if (a instanceof Long x && other instanceof Long y) {
            return x.equals(y) ? x : (Object) random.nextLong(Math.min(x, y), Math.max(x, y));
        }
        double low = Math.min(Values.toFloat(a), Values.toFloat(other));
        double high = Math.max(Values.toFloat(a), Values.toFloat(other));
        // Rounding could otherwise reach the upper bound.
        double drawn = Math.max(low, Math.min(low + random.nextDouble() * (high - low), Math.nextDown(high)));
        return a instanceof Double || other instanceof Double ? (Object) drawn : (Object) (long) Math.floor(drawn);
    }
}
