package dev.bt.internal.lib.modbus;

import dev.bt.spi.value.Budget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Frames on a serial line: a unit, a function code with its data, and a checksum. */
final class RtuFrames {
    /** The unit and the checksum. */
    static final int OVERHEAD = 3;

    static final int LONGEST = 256;

    private RtuFrames() {}

    static byte[] wrap(int unit, byte[] pdu) {
        ByteBuffer frame = ByteBuffer.allocate(pdu.length + OVERHEAD)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) unit)
                .put(pdu);
        return frame.putChar((char) checksum(frame.array(), frame.position())).array();
    }

    /** A checksum that includes its own two bytes comes to zero. */
    static boolean isIntact(byte[] frame) {
        return checksum(frame, frame.length) == 0;
    }

    static long checksum(byte[] data, int length) {
        int crc = 0xffff;
        for (int i = 0; i < length; i++) {
            if ((i & 0xffff) == 0) {
                Budget.poll();
            }
            crc ^= data[i] & 0xff;
            for (int bit = 0; bit < 8; bit++) {
                crc = (crc >>> 1) ^ (-(crc & 1) & 0xa001);
            }
        }
        return crc;
    }
}
