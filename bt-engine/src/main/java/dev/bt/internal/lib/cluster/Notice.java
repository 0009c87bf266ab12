package dev.bt.internal.lib.cluster;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a node tells the others. */
@SuppressWarnings("ArrayRecordComponent") // Notices are never compared.
record Notice(Kind kind, String name, byte[] value) {
    enum Kind {
        /** Shows that the connection still works. */
        HEARTBEAT,
        /** A message on the topic of that name. */
        MESSAGE,
        /** The cached value of that name is out of date. */
        FORGET,
        /** Messages on the topic of that name may not have reached you. */
        LOST_MESSAGES,
        /** Anything may not have reached you. */
        LOST_ALL
    }

    /** A kind travels as its position here, so new ones go last. */
    private static final List<Kind> KINDS =
            List.of(Kind.HEARTBEAT, Kind.MESSAGE, Kind.FORGET, Kind.LOST_MESSAGES, Kind.LOST_ALL);

    private static final int HEAD = Long.BYTES + 1 + Integer.BYTES;

    Notice(Kind kind, String name) {
        this(kind, name, new byte[0]);
    }

    byte[] write(long sender) {
        byte[] nameBytes = name.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(HEAD + nameBytes.length + value.length)
                .putLong(sender)
                .put((byte) KINDS.indexOf(kind))
                .putInt(nameBytes.length)
                .put(nameBytes)
                .put(value)
                .array();
    }

    /** The notice in those bytes, or null if it is the reader's own. */
    static @Nullable Notice read(byte[] bytes, long reader) {
        ByteBuffer head = ByteBuffer.wrap(bytes);
        if (head.getLong() == reader) {
            return null;
        }
        Kind kind = KINDS.get(head.get());
        int length = head.getInt();
        return new Notice(
                kind,
                new String(bytes, HEAD, length, StandardCharsets.UTF_8),
                Arrays.copyOfRange(bytes, HEAD + length, bytes.length));
    }

    /** What stands in for this one if it could not be sent. */
    Notice ifLost() {
        return kind == Kind.MESSAGE ? new Notice(Kind.LOST_MESSAGES, name) : this;
    }
}
