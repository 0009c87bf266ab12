package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/** The sizes past which a script is refused. Call a check before allocating; it costs nothing for small values. */
public final class Limits {
    public static final int CALL_DEPTH = 2000;
    public static final int STRING_CHARS = 256 << 20;
    public static final int ARRAY_ELEMENTS = 64 << 20;

    /** The deepest nesting of containers that can be turned into text or copied. */
    public static final int VALUE_DEPTH = 2000;

    /** In a webapp, the heap must have room for this many values of the largest size. */
    public static final int VALUES_IN_HEAP = 16;

    private static final int BUFFER_BYTES = 1 << 30;
    private static final int SMALL = 16 << 10;
    private static final int BYTES_PER_ELEMENT = 8;
    private static final int BYTES_PER_KEY = 32;

    private Limits() {}

    public static void checkString(long chars) {
        if (chars > SMALL) {
            check(chars, STRING_CHARS, 1, "A String may hold at most " + STRING_CHARS + " characters");
        }
    }

    /** As {@link #checkString} for a string that grows in many small steps, of which it checks only a few. */
    public static void checkStringGrowth(int chars, int more) {
        long grown = (long) chars + more;
        if ((chars ^ grown) >= SMALL || grown > STRING_CHARS) {
            checkString(grown);
        }
    }

    public static void checkArray(long elements) {
        if (elements > SMALL) {
            check(
                    elements,
                    ARRAY_ELEMENTS,
                    BYTES_PER_ELEMENT,
                    "An Array may hold at most " + ARRAY_ELEMENTS + " elements");
        }
    }

    public static void checkObject(long keys) {
        if (keys > SMALL) {
            check(keys, ARRAY_ELEMENTS, BYTES_PER_KEY, "An Object may hold at most " + ARRAY_ELEMENTS + " keys");
        }
    }

    /** For a buffer of output or of data on its way into a value. */
    public static void checkBytes(long bytes) {
        if (bytes > SMALL) {
            checkBytes(bytes, Budget.current());
        }
    }

    /** As {@link #checkBytes(long)}, on a thread that works for the run without running it. */
    public static void checkBytes(long bytes, @Nullable Budget budget) {
        if (bytes > SMALL) {
            check(bytes, BUFFER_BYTES, 1, "A buffer may hold at most " + BUFFER_BYTES + " bytes", budget);
        }
    }

    /** Whether the running script may hold that many bytes in one value. */
    public static boolean fitsOneValue(long bytes) {
        Budget budget = Budget.current();
        return budget == null || bytes <= budget.largestValue();
    }

    /** For a Bytes value. */
    public static void checkBytesValue(long bytes) {
        Budget budget = Budget.current();
        if (budget != null && bytes > budget.largestBytes()) {
            throw Fault.limit("A Bytes value of " + bytes + " bytes exceeds the limit of " + budget.largestBytes()
                    + " (BT_BYTES_LIMIT)");
        }
        checkBytes(bytes);
    }

    /** The capacity that a full array of this size grows to. */
    public static int grownArray(int size) {
        return Math.min(ARRAY_ELEMENTS, size < SMALL ? size * 2 : size + size / 2);
    }

    public static Fault responseFault(long bytes, long limit) {
        return Fault.limit("Web response body size of " + bytes + " bytes exceeds the " + limit + "-byte limit");
    }

    public static Fault callDepthFault() {
        return Fault.limit("The call depth limit of " + CALL_DEPTH + " is exceeded");
    }

    private static void check(long count, long most, int bytesEach, String tooMany) {
        check(count, most, bytesEach, tooMany, Budget.current());
    }

    private static void check(long count, long most, int bytesEach, String tooMany, @Nullable Budget budget) {
        if (count > most) {
            throw Fault.limit(tooMany);
        }
        if (budget == null) {
            return;
        }
        // Whatever makes a large value takes time, so this is also where it notices the deadline.
        budget.checkTime();
        if (count * bytesEach > budget.largestValue()) {
            throw Fault.limit(
                    "A single value may take at most " + budget.largestValue() + " bytes, a sixteenth of the heap");
        }
        claim(count * bytesEach);
    }

    /** Announces memory that is about to be taken or handed to another run, and raises a fault if none is left. */
    public static void claim(long bytes) {
        if (Thread.currentThread() instanceof BudgetedThread thread) {
            thread.claim(bytes);
        }
    }
}
