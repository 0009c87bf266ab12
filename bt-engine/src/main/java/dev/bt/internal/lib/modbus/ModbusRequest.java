package dev.bt.internal.lib.modbus;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** One request of the eight standard functions, which knows what its reply must look like. */
final class ModbusRequest {
    private static final int EXCEPTION_LENGTH = 2;

    /** A write is acknowledged with the first bytes of its request. */
    private static final int ACKNOWLEDGED = 5;

    final int unit;
    final byte[] pdu;

    ModbusRequest(int unit, byte[] pdu) {
        this.unit = unit;
        this.pdu = pdu;
    }

    private int function() {
        return pdu[0];
    }

    private int quantity() {
        return ByteBuffer.wrap(pdu).getChar(3);
    }

    boolean isRead() {
        return function() <= Pdu.READ_INPUT_REGISTERS;
    }

    private boolean isOfBits() {
        return function() <= Pdu.READ_INPUTS || function() == Pdu.WRITE_COIL || function() == Pdu.WRITE_COILS;
    }

    private int dataBytes() {
        return isOfBits() ? (quantity() + 7) / 8 : 2 * quantity();
    }

    /** The length of a reply to this request that begins with that byte, or -1 if none does. */
    int replyLength(byte first) {
        if (first == (byte) (function() | Pdu.EXCEPTION_BIT)) {
            return EXCEPTION_LENGTH;
        }
        return first != pdu[0] ? -1 : isRead() ? 2 + dataBytes() : ACKNOWLEDGED;
    }

    boolean isAnsweredBy(int replyUnit, byte[] reply) {
        if (replyUnit != unit || reply.length == 0 || reply.length != replyLength(reply[0])) {
            return false;
        }
        return reply[0] != pdu[0]
                || (isRead()
                        ? (reply[1] & 0xff) == dataBytes()
                        : Arrays.equals(reply, 0, ACKNOWLEDGED, pdu, 0, ACKNOWLEDGED));
    }

    /** Whether the reply to this request could pass for that to the other. */
    boolean hasReplyLike(ModbusRequest other) {
        return unit == other.unit
                && function() == other.function()
                && (isRead()
                        ? dataBytes() == other.dataBytes()
                        : Arrays.equals(pdu, 0, ACKNOWLEDGED, other.pdu, 0, ACKNOWLEDGED));
    }

    /** A read at the same address, whose reply has that many registers, or bytes of coils. */
    ModbusRequest probe(int size) {
        int function = isRead() ? function() : isOfBits() ? Pdu.READ_COILS : Pdu.READ_HOLDING_REGISTERS;
        ByteBuffer read = ByteBuffer.allocate(ACKNOWLEDGED).put((byte) function).put(pdu, 1, 2);
        return new ModbusRequest(
                unit, read.putChar((char) (isOfBits() ? 8 * size - 7 : size)).array());
    }
}
