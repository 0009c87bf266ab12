package dev.bt.lib.modbus;

import dev.bt.lib.bytes.Octets;
import dev.bt.runtime.BtArray;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Bytes;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Values;
import dev.bt.runtime.text.Spelling;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/** The part of a frame that is the same on every transport: a function code and its data. */
final class Pdu {
    private static final int READ_COILS = 1;
    private static final int READ_INPUTS = 2;
    private static final int READ_HOLDING_REGISTERS = 3;
    private static final int READ_INPUT_REGISTERS = 4;
    private static final int WRITE_COIL = 5;
    private static final int WRITE_REGISTER = 6;
    private static final int WRITE_COILS = 15;
    private static final int WRITE_REGISTERS = 16;
    private static final int EXCEPTION_BIT = 0x80;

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

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer is allocated at its final size, and filled.
    static byte[] request(BtObject config) {
        if (config.has("pdu")) {
            byte[] pdu = Octets.of(config.getOrEmpty("pdu"));
            if (pdu.length == 0) {
                throw new Fault("a Modbus 'pdu' needs at least a function code");
            }
            return pdu;
        }
        int code = functionCode(config);
        ByteBuffer pdu = switch (code) {
            case READ_COILS, READ_INPUTS -> start(code, config, number(config, "quantity", 1, 1, 2000), 0);
            case READ_HOLDING_REGISTERS, READ_INPUT_REGISTERS ->
                start(code, config, number(config, "quantity", 1, 1, 125), 0);
            case WRITE_COIL -> start(code, config, Values.isTruthy(config.getOrEmpty("value")) ? 0xff00 : 0, 0);
            case WRITE_REGISTER -> start(code, config, number(config, "value", 0, 0, 0xffff), 0);
            case WRITE_COILS -> writeCoils(config, values(config, 1968));
            case WRITE_REGISTERS -> writeRegisters(config, values(config, 123));
            default -> custom(code, config);
        };
        return pdu.array();
    }

    static int number(BtObject config, String key, int otherwise, int least, int most) {
        Object value = config.get(key);
        return value == null ? otherwise : Octets.unsigned(value, least, most, "the Modbus field '" + key + "'");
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

    /** The code, the address and one more 16-bit field, with room for {@code more} bytes. */
    private static ByteBuffer start(int code, BtObject config, int field, int more) {
        int address = number(config, "address", 0, 0, 0xffff);
        return ByteBuffer.allocate(5 + more)
                .put((byte) code)
                .putChar((char) address)
                .putChar((char) field);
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
            if (Values.isTruthy(values.get(i))) {
                bits[i / 8] |= (byte) (1 << (i % 8));
            }
        }
        return start(WRITE_COILS, config, values.size(), 1 + bits.length)
                .put((byte) bits.length)
                .put(bits);
    }

    private static ByteBuffer writeRegisters(BtObject config, BtArray values) {
        int size = 2 * values.size();
        ByteBuffer pdu = start(WRITE_REGISTERS, config, values.size(), 1 + size).put((byte) size);
        for (int i = 0; i < values.size(); i++) {
            pdu.putChar((char) Octets.unsigned(values.get(i), 0, 0xffff, "each of the Modbus 'values'"));
        }
        return pdu;
    }

    private static ByteBuffer custom(int code, BtObject config) {
        if (!config.has("data")) {
            throw new Fault("the Modbus function " + code + " needs the field 'data'");
        }
        byte[] data = Octets.of(config.getOrEmpty("data"));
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
