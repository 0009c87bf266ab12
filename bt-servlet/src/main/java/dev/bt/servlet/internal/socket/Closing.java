package dev.bt.servlet.internal.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.value.Fault;

/** What a client is told when its socket is closed. */
record Closing(int code, String reason) {
    static final Closing STOPPING = new Closing(1001, "The site is shutting down");
    static final Closing SILENT = new Closing(1008, "The client does not answer pings");
    static final Closing SLOW = new Closing(1008, "The client reads too slowly");
    static final Closing FLOODING = new Closing(1008, "The client sends too fast");
    static final Closing TOO_LARGE = new Closing(1009, "The message is too large (BT_NET_MESSAGE_LIMIT)");
    static final Closing FAILED = new Closing(1011, "The server has failed");
    static final Closing GAP = new Closing(1011, "A message from another node may have been missed");
    static final Closing OVERLOADED = new Closing(1013, "Too many messages are waiting");

    private static final int MOST_REASON_BYTES = 123;

    /** Checks a script's choice against what the protocol lets a server send. */
    static Closing chosen(long code, String reason) {
        if (!(code >= 1000 && code <= 1003) && !(code >= 1007 && code <= 1013) && !(code >= 3000 && code <= 4999)) {
            throw new Fault("close() needs a code from 1000 to 1003, 1007 to 1013 or 3000 to 4999, found " + code);
        }
        int size = reason.getBytes(UTF_8).length;
        if (size > MOST_REASON_BYTES) {
            throw new Fault("close() needs a reason of at most " + MOST_REASON_BYTES + " bytes, found " + size);
        }
        return new Closing((int) code, reason);
    }
}
