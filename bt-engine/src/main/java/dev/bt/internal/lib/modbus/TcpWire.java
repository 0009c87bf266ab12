package dev.bt.internal.lib.modbus;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Names;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.spi.ScriptRuntime;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Modbus TCP. A request that is not answered takes its connection with it, so no reply can come late. */
final class TcpWire implements Wire {
    /** The transaction, the protocol, the length of the rest, and the unit. */
    private static final int HEADER = 7;

    private volatile @Nullable Socket socket;
    private char transaction;

    @Override
    public byte @Nullable [] exchange(ModbusRequest request, ModbusTarget target, Run run) {
        Socket old = socket;
        Socket current = old != null && (request.isRead() || isAlive(old)) ? old : new Socket();
        if (current != old) {
            close();
            socket = current;
        }
        byte[] reply = null;
        Cutoff cutoff = new Cutoff(run, target.timeoutMillis(), () -> close(current));
        try (cutoff) {
            if (!current.isConnected()) {
                InetAddress address = Names.lookUp(target.host(), target.timeoutMillis(), run)[0];
                current.connect(new InetSocketAddress(address, target.tcpPort()));
                current.setTcpNoDelay(true);
            }
            reply = ask(request, current);
        } catch (IOException e) {
            run.deadline().checkClock();
            if (!cutoff.hasCut()) {
                throw target.failure(
                        "cannot be reached: "
                                + (e instanceof EOFException ? "it closed the connection" : e.getMessage()),
                        null);
            }
        } finally {
            if (reply == null || cutoff.hasCut()) {
                close();
            }
        }
        return reply;
    }

    /** Devices drop idle connections, and a write that went into one could not be sent again. */
    private static boolean isAlive(Socket idle) {
        try {
            idle.setSoTimeout(1);
            idle.getInputStream().read();
            return false;
        } catch (IOException e) {
            return e instanceof SocketTimeoutException;
        }
    }

    private byte[] ask(ModbusRequest request, Socket open) throws IOException {
        open.setSoTimeout(0);
        open.getOutputStream().write(wrap(++transaction, 0, request.unit, request.pdu));
        DataInputStream input = new DataInputStream(open.getInputStream());
        while (true) {
            byte[] head = new byte[HEADER];
            input.readFully(head);
            ByteBuffer header = ByteBuffer.wrap(head);
            int length = header.getChar(4);
            if (header.getChar(2) != 0 || length < 2 || length > RtuFrames.LONGEST) {
                throw new IOException("its reply is not Modbus TCP");
            }
            byte[] reply = new byte[length - 1];
            input.readFully(reply);
            if (header.getChar(0) == transaction && request.isAnsweredBy(head[HEADER - 1] & 0xff, reply)) {
                return reply;
            }
        }
    }

    static byte[] wrap(int transaction, int protocol, int unit, byte[] pdu) {
        return ByteBuffer.allocate(HEADER + pdu.length)
                .putChar((char) transaction)
                .putChar((char) protocol)
                .putChar((char) (pdu.length + 1))
                .put((byte) unit)
                .put(pdu)
                .array();
    }

    @Override
    public void close() {
        Socket open = socket;
        socket = null;
        if (open != null) {
            close(open);
        }
    }

    private static void close(Socket open) {
        try {
            open.close();
        } catch (IOException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A Modbus connection did not close cleanly", e);
        }
    }
}
