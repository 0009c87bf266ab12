package dev.bt.internal.lib.json;

import dev.bt.internal.lib.json.JsonScanner.Malformed;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Tag;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns JSON text into values. */
public final class JsonReader {
    private static final int DEEPEST = 127;
    private static final int FIRST_ELEMENTS = 4;
    private static final int FIRST_ENTRIES = 8;

    private final JsonScanner scanner;
    private final boolean isOwnOutput;
    private final Layouts layouts = new Layouts();

    /** The entries of the objects that are open, innermost last. */
    private String[] keys = new String[FIRST_ENTRIES];

    private Object[] refs = new Object[FIRST_ENTRIES];
    private long[] numbers = new long[FIRST_ENTRIES];
    private int pending;

    /** The second half of the pair that {@link #read} gave. */
    private long bits;

    private int valuesRead;

    private JsonReader(String text, boolean isOwnOutput) {
        this.scanner = new JsonScanner(text);
        this.isOwnOutput = isOwnOutput;
    }

    /** The one value that the text holds, or null if it is not valid JSON. */
    public static @Nullable Object parse(String text) {
        return parse(text, false);
    }

    /** As {@link #parse(String)}, for text that {@code json()} wrote: there, an integer past 64 bits was a Float. */
    public static @Nullable Object parseOwn(String text) {
        return parse(text, true);
    }

    private static @Nullable Object parse(String text, boolean isOwnOutput) {
        JsonReader reader = new JsonReader(text, isOwnOutput);
        try {
            Object ref = reader.read(0);
            return reader.scanner.isAtEnd() ? Tag.box(ref, reader.bits) : null;
        } catch (Malformed malformed) {
            return null;
        }
    }

    private Object read(int depth) throws Malformed {
        Budget.poll(valuesRead++);
        return switch (scanner.peek()) {
            case '{' -> readObject(depth + 1);
            case '[' -> readArray(depth + 1);
            case '"' -> scanner.string();
            case 't' -> scanner.word("true", true);
            case 'f' -> scanner.word("false", false);
            case 'n' -> scanner.word("null", Nil.NULL);
            default -> readNumber();
        };
    }

    private BtArray readArray(int depth) throws Malformed {
        JsonScanner.require(depth <= DEEPEST);
        scanner.expect('[');
        BtArray array = new BtArray(FIRST_ELEMENTS);
        if (scanner.peek() != ']') {
            do {
                array.push(read(depth), bits);
            } while (scanner.skip(','));
        }
        scanner.expect(']');
        return array;
    }

    private BtObject readObject(int depth) throws Malformed {
        JsonScanner.require(depth <= DEEPEST);
        scanner.expect('{');
        int first = pending;
        if (scanner.peek() != '}') {
            do {
                String key = scanner.key();
                scanner.expect(':');
                hold(key, read(depth));
            } while (scanner.skip(','));
        }
        scanner.expect('}');
        Shape shape = layouts.shapeOf(keys, first, pending);
        BtObject object = shape == null ? withOwnKeys(first) : withShape(shape, first);
        pending = first;
        return object;
    }

    private BtObject withShape(Shape shape, int first) {
        boolean hasNumber = false;
        for (int at = first; at < pending; at++) {
            hasNumber |= Tag.isNumber(refs[at]);
        }
        return new BtObject(
                shape,
                Arrays.copyOfRange(refs, first, pending),
                hasNumber ? Arrays.copyOfRange(numbers, first, pending) : null);
    }

    private BtObject withOwnKeys(int first) {
        BtObject object = new BtObject();
        for (int at = first; at < pending; at++) {
            object.store(object.slotFor(keys[at]), refs[at], numbers[at]);
        }
        return object;
    }

    private void hold(String key, Object ref) {
        if (pending == keys.length) {
            Limits.checkArray(pending + 1L);
            keys = Arrays.copyOf(keys, pending * 2);
            refs = Arrays.copyOf(refs, pending * 2);
            numbers = Arrays.copyOf(numbers, pending * 2);
        }
        keys[pending] = key;
        refs[pending] = ref;
        numbers[pending++] = bits;
    }

    private Object readNumber() throws Malformed {
        int start = scanner.offset();
        bits = scanner.wholePart();
        if (scanner.skipFractionAndExponent()) {
            return ofFloat(scanner.since(start));
        }
        int length = scanner.offset() - start;
        if (length <= NumberSyntax.SURELY_FITS_DIGITS) {
            return bits == 0 && length > 1 ? ofFloat("-0") : Tag.INT;
        }
        String digits = scanner.since(start);
        if (NumberSyntax.parseInt(digits) != null) {
            return Tag.INT;
        }
        return isOwnOutput ? ofFloat(digits) : digits;
    }

    private Object ofFloat(String spelled) throws Malformed {
        double number = NumberSyntax.valueOf(spelled);
        JsonScanner.require(Double.isFinite(number));
        bits = Double.doubleToRawLongBits(number);
        return Tag.FLOAT;
    }
}
