package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.spi.Deadline;
import dev.bt.spi.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** Reads a TCP stream in pieces. As text, a character that has only partly arrived waits for its rest. */
final class Incoming {
    private static final int PIECE = 8192;
    private static final int LONGEST_CHARACTER = 4;

    private final SocketChannel channel;
    private final ByteBuffer buffer;
    private boolean hasEnded;

    Incoming(SocketChannel channel, Settings settings) {
        this.channel = channel;
        buffer = ByteBuffer.allocate(Math.max(LONGEST_CHARACTER, Sockets.pieceSize(PIECE, settings)));
    }

    /** What can be had without waiting, which may be nothing. */
    byte[] poll(boolean asText) throws IOException {
        return take(channel.read(buffer), asText);
    }

    /** As {@link #poll}, but waits for some bytes, which may still be only a part of a character. */
    byte[] await(TlsLayer tls, boolean asText, Deadline patience, Run run) throws IOException {
        return take(tls.read(buffer, patience, run), asText);
    }

    private byte[] take(int count, boolean asText) {
        hasEnded = count < 0;
        int size =
                asText && !hasEnded ? Octets.endOfCharacters(buffer.array(), 0, buffer.position()) : buffer.position();
        byte[] piece = new byte[size];
        buffer.flip().get(piece).compact();
        return piece;
    }

    boolean hasEnded() {
        return hasEnded;
    }
}
