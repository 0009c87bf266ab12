package dev.bt.internal.lib.modbus;

import dev.bt.internal.lib.bytes.DeviceInput;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How numbers lie in 16-bit registers. */
record RegisterFormat(String type, boolean lowWordFirst) {
    static final String KEY_NAMES = "as word_order";
    private static final OptionKeys KEYS = OptionKeys.of(KEY_NAMES);
    private static final List<String> TYPES = List.of("uint16", "int16", "uint32", "int32", "float32");
    private static final List<String> ORDERS = List.of("big", "little");

    static RegisterFormat of(@Nullable BtObject given) {
        BtObject options = given == null ? new BtObject() : given;
        KEYS.check(options, "a Modbus register's format");
        return new RegisterFormat(
                choice(options, "as", TYPES),
                choice(options, "word_order", ORDERS).equals("little"));
    }

    private static String choice(BtObject options, String key, List<String> choices) {
        String chosen = options.has(key) ? Values.text(options.getOrEmpty(key)) : choices.get(0);
        if (!choices.contains(chosen)) {
            throw new Fault("the Modbus option '" + key + "' must be one of " + String.join(", ", choices));
        }
        return chosen;
    }

    /** The registers that one number takes. */
    int width() {
        return type.endsWith("32") ? 2 : 1;
    }

    Object read(ByteBuffer registers) {
        int bits = width() == 1 ? registers.getChar() : ordered(registers.getInt());
        return switch (type) {
            // By way of its shortest text, so that 19.99 does not gain digits.
            case "float32" -> (Object) Double.parseDouble(Float.toString(Float.intBitsToFloat(bits)));
            case "int16" -> (Object) (long) (short) bits;
            case "int32" -> (Object) (long) bits;
            default -> (Object) Integer.toUnsignedLong(bits);
        };
    }

    void write(Object value, BtArray registers) {
        String what = "a Modbus value of type " + type;
        int bits = switch (type) {
            case "uint16" -> DeviceInput.wholeOrBool(value, 0xffff, what);
            case "int16" -> DeviceInput.whole(value, Short.MIN_VALUE, Short.MAX_VALUE, what);
            case "int32" -> DeviceInput.whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE, what);
            case "uint32" -> (int) DeviceInput.wholeLong(value, 0, 0xffff_ffffL, what);
            default -> Float.floatToIntBits(finite(value, what));
        };
        if (width() == 2) {
            bits = ordered(bits);
            registers.add((long) (bits >>> Character.SIZE));
        }
        registers.add((long) (char) bits);
    }

    private static float finite(Object value, String what) {
        Number number = value instanceof Number given
                ? given
                : value instanceof LibraryValue library
                        ? library.asNumber()
                        : Values.isString(value) ? NumberSyntax.parseFloat(value.toString()) : null;
        if (number == null || !Float.isFinite(number.floatValue())) {
            throw new Fault(what + " must be a number that fits it, found " + DeviceInput.shown(value));
        }
        return number.floatValue();
    }

    private int ordered(int bits) {
        return lowWordFirst ? Integer.rotateLeft(bits, Character.SIZE) : bits;
    }
}
