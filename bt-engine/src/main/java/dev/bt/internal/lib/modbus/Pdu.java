package dev.bt.internal.lib.modbus;

import dev.bt.internal.lib.bytes.DeviceInput;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.text.Spelling;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/** The part of a frame that is the same on every transport: a function code and its data. */
final class Pdu {
    static final int READ_COILS = 1;
    static final int READ_INPUTS = 2;
    static final int READ_HOLDING_REGISTERS = 3;
    static final int READ_INPUT_REGISTERS = 4;
    static final int WRITE_COIL = 5;
    static final int WRITE_REGISTER = 6;
    static final int WRITE_COILS = 15;
    static final int WRITE_REGISTERS = 16;
    static final int EXCEPTION_BIT = 0x80;
    static final int MOST_READ_BITS = 2000;
    static final int MOST_READ_REGISTERS = 125;
    static final int MOST_WRITTEN_REGISTERS = 123;

    private static final char COIL_ON = 0xff00;
    private static final char COIL_OFF = 0;
    private static final int MOST_BYTES = 253;
    private static final String VALUE = "the Modbus field 'value'";
    private static final String EACH_VALUE = "each of the Modbus 'values'";

    /** The same for both transports, so that one Object serves either. */
    static final String KEY_NAMES =
            "function function_code unit_id address quantity value values data pdu transaction_id protocol_id";

    private static final OptionKeys KEYS = OptionKeys.of(KEY_NAMES);

    private static final Map<String, Integer> CODES = Map.of(
            "read_coils", READ_COILS,
            "read_discrete_inputs", READ_INPUTS,
            "read_holding_registers", READ_HOLDING_REGISTERS,
            "read_input_registers", READ_INPUT_REGISTERS,
            "write_single_coil", WRITE_COIL,
            "write_single_register", WRITE_REGISTER,
            "write_multiple_coils", WRITE_COILS,
            "write_multiple_registers", WRITE_REGISTERS);

    private Pdu() {}

    static byte[] request(BtObject config) {
        KEYS.check(config, "a Modbus request");
        byte[] pdu = config.has("pdu") ? DeviceInput.payload(config.getOrEmpty("pdu")) : build(config);
        if (pdu.length == 0) {
            throw new Fault("a Modbus 'pdu' needs at least a function code");
        }
        if (pdu.length > MOST_BYTES) {
            throw new Fault("a Modbus frame holds at most " + MOST_BYTES
                    + " bytes of function code and data (256 in all on a serial line), found " + pdu.length);
        }
        return pdu;
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer is allocated at its final size, and filled.
    private static byte[] build(BtObject config) {
        int code = functionCode(config);
        ByteBuffer pdu = switch (code) {
            case READ_COILS, READ_INPUTS -> read(code, config, MOST_READ_BITS);
            case READ_HOLDING_REGISTERS, READ_INPUT_REGISTERS -> read(code, config, MOST_READ_REGISTERS);
            case WRITE_COIL ->
                write(code, config, 1, 0).putChar(isOn(required(config, "value"), VALUE) ? COIL_ON : COIL_OFF);
            case WRITE_REGISTER -> write(code, config, 1, 0).putChar(register(required(config, "value"), VALUE));
            case WRITE_COILS -> writeCoils(config, values(config, 1968));
            case WRITE_REGISTERS -> writeRegisters(config, values(config, MOST_WRITTEN_REGISTERS));
            default -> custom(code, config);
        };
        return pdu.array();
    }

    static int number(BtObject config, String key, int otherwise, int least, int most) {
        Object value = config.get(key);
        return value == null ? otherwise : DeviceInput.whole(value, least, most, "the Modbus field '" + key + "'");
    }

    private static int functionCode(BtObject config) {
        String key = config.has("function") && !config.has("function_code") ? "function" : "function_code";
        Object function = config.get(key);
        if (function == null) {
            throw new Fault("a Modbus request needs a 'function_code' or 'function'");
        }
        if (!Values.isString(function)) {
            return number(config, key, 0, 0, 0xff);
        }
        Integer code = CODES.get(function.toString());
        if (code == null) {
            throw new Fault("there is no Modbus function '" + function + "'"
                    + Spelling.suggestion(function.toString(), CODES.keySet()));
        }
        return code;
    }

    private static ByteBuffer read(int code, BtObject config, int most) {
        int quantity = number(config, "quantity", 1, 1, most);
        return start(code, config, quantity, 0).putChar((char) quantity);
    }

    private static ByteBuffer write(int code, BtObject config, int count, int more) {
        required(config, "address");
        if (number(config, "quantity", count, 1, 0xffff) != count) {
            throw new Fault("the Modbus field 'quantity' differs from the number of values to write, " + count);
        }
        if (config.has("value") && config.has("values")) {
            throw new Fault("a Modbus write takes 'value' or 'values', not both");
        }
        return start(code, config, count, more);
    }

    /** The code and the first of {@code count} addresses, with room for a 16-bit field and {@code more} bytes. */
    private static ByteBuffer start(int code, BtObject config, int count, int more) {
        int address = number(config, "address", 0, 0, 0xffff);
        if (address + count - 1 > 0xffff) {
            throw new Fault(count + " values from the Modbus 'address' " + address + " pass the last one, 65535");
        }
        return ByteBuffer.allocate(5 + more).put((byte) code).putChar((char) address);
    }

    private static Object required(BtObject config, String key) {
        Object value = config.getOrEmpty(key);
        if (value instanceof Nil) {
            throw new Fault("this Modbus request needs the field '" + key + "'");
        }
        return value;
    }

    private static boolean isOn(Object value, String what) {
        return switch (value instanceof Number || value instanceof Boolean || Values.isString(value)
                ? Values.text(value)
                : "") {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default ->
                throw new Fault(what + " must be true, false, 1, 0 or their text for a coil, found "
                        + (Values.isString(value) ? "other text" : DeviceInput.shown(value)));
        };
    }

    private static char register(Object value, String what) {
        return (char) DeviceInput.wholeOrBool(value, 0xffff, what);
    }

    private static BtArray values(BtObject config, int most) {
        if (config.get("values") instanceof BtArray values && values.size() > 0 && values.size() <= most) {
            return values;
        }
        throw new Fault("the Modbus field 'values' must be an Array of 1 to " + most + " elements");
    }

    private static ByteBuffer writeCoils(BtObject config, BtArray values) {
        byte[] bits = new byte[(values.size() + 7) / 8];
        for (int i = 0; i < values.size(); i++) {
            if (isOn(values.get(i), EACH_VALUE)) {
                bits[i / 8] |= (byte) (1 << (i % 8));
            }
        }
        return write(WRITE_COILS, config, values.size(), 1 + bits.length)
                .putChar((char) values.size())
                .put((byte) bits.length)
                .put(bits);
    }

    private static ByteBuffer writeRegisters(BtObject config, BtArray values) {
        int size = 2 * values.size();
        ByteBuffer pdu = write(WRITE_REGISTERS, config, values.size(), 1 + size)
                .putChar((char) values.size())
                .put((byte) size);
        for (int i = 0; i < values.size(); i++) {
            pdu.putChar(register(values.get(i), EACH_VALUE));
        }
        return pdu;
    }

    private static ByteBuffer custom(int code, BtObject config) {
        byte[] data = DeviceInput.payload(required(config, "data"));
        return ByteBuffer.allocate(1 + data.length).put((byte) code).put(data);
    }

    /** Adds what the response in {@code frame[from..to)} says to the description of its frame. */
    static BtObject describe(byte[] frame, int from, int to, BtObject response) {
        int code = frame[from] & 0xff;
        byte[] data = Arrays.copyOfRange(frame, from + 1, to);
        boolean isException = (code & EXCEPTION_BIT) != 0;
        Bytes bytes = new Bytes(data);
        response.put("function_code", (long) code).put("exception", isException);
        if (isException) {
            response.put("exception_code", bytes.at(0));
        }
        response.put("data", bytes);
        ByteBuffer fields = ByteBuffer.wrap(data);
        int count = data.length == 0 ? 0 : data[0] & 0xff;
        if (code >= READ_COILS && code <= READ_INPUT_REGISTERS && data.length > count) {
            BtArray values = new BtArray();
            boolean isBits = code <= READ_INPUTS;
            for (int i = 0; i < (isBits ? count * 8 : count / 2); i++) {
                values.add(
                        isBits
                                ? (Object) ((data[1 + i / 8] >> (i % 8) & 1) != 0)
                                : (Object) (long) fields.getChar(1 + 2 * i));
            }
            response.put("byte_count", (long) count).put(isBits ? "coils" : "registers", values);
        } else if (data.length >= 4
                && (code == WRITE_COIL || code == WRITE_REGISTER || code == WRITE_COILS || code == WRITE_REGISTERS)) {
            response.put("address", (long) fields.getChar(0)).put("value", (long) fields.getChar(2));
        }
        return response;
    }
}
