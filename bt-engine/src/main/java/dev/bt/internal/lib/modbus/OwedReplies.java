package dev.bt.internal.lib.modbus;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests on a serial line that have had no reply yet. A reply does not say which request it is for, but a device
 * answers in order. So a frame belongs to the oldest request that it fits, and the unit's older ones are lost for good.
 */
final class OwedReplies {
    /** No device keeps this many requests waiting. */
    private static final int MOST_FOR_A_UNIT = 32;

    private final List<ModbusRequest> owed = new ArrayList<>();
    private byte[] unread = {};

    /** Notes a request that is about to be sent. Bytes that came before it are no part of its reply. */
    void add(ModbusRequest request) {
        List<ModbusRequest> ofUnit =
                owed.stream().filter(old -> old.unit == request.unit).toList();
        if (ofUnit.size() == MOST_FOR_A_UNIT) {
            owed.remove(ofUnit.get(0));
        }
        owed.add(request);
        unread = new byte[0];
    }

    /** Whether the reply to an earlier request could still come and pass for this one's. */
    boolean couldConfuse(ModbusRequest request) {
        return owed.stream().anyMatch(old -> old != request && old.hasReplyLike(request));
    }

    /** A read whose reply shows that the ones which {@link #couldConfuse} the request have come, or never will. */
    ModbusRequest probeFor(ModbusRequest request) {
        int last = owed.size() - 1;
        while (owed.get(last) == request || !owed.get(last).hasReplyLike(request)) {
            last--;
        }
        for (int size = 1; ; size++) {
            ModbusRequest probe = request.probe(size);
            if (owed.subList(0, last + 1).stream().noneMatch(probe::hasReplyLike)) {
                return probe;
            }
        }
    }

    /** Takes bytes from the line, and gives the reply to {@code awaited} if they complete it. */
    byte @Nullable [] receive(byte[] bytes, ModbusRequest awaited) {
        byte[] data = ByteBuffer.allocate(unread.length + bytes.length)
                .put(unread)
                .put(bytes)
                .array();
        byte[] found = null;
        int done = 0;
        // Noise may precede a frame, so one is looked for at every offset.
        for (int at = 0; at + 1 < data.length; at++) {
            for (int i = 0; at >= done && i < owed.size(); i++) {
                ModbusRequest request = owed.get(i);
                byte[] reply = replyAt(data, at, request);
                if (reply != null) {
                    owed.subList(0, i + 1).removeIf(older -> older.unit == request.unit);
                    found = request == awaited ? reply : found;
                    done = at + reply.length + RtuFrames.OVERHEAD;
                }
            }
        }
        unread = Arrays.copyOfRange(data, Math.max(done, data.length - RtuFrames.LONGEST), data.length);
        return found;
    }

    private static byte @Nullable [] replyAt(byte[] data, int at, ModbusRequest request) {
        int length = request.replyLength(data[at + 1]);
        if (length < 0 || at + length + RtuFrames.OVERHEAD > data.length) {
            return null;
        }
        byte[] reply = Arrays.copyOfRange(data, at + 1, at + 1 + length);
        return request.isAnsweredBy(data[at] & 0xff, reply)
                        && RtuFrames.isIntact(Arrays.copyOfRange(data, at, at + length + RtuFrames.OVERHEAD))
                ? reply
                : null;
    }
}
