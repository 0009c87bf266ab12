package dev.bt.internal.lib.net;

import static dev.bt.annot.InRequest.LIMITED;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.text.HostText;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A UDP socket: a listener, or a client that only sends. */
public final class UdpSocket extends Handle {
    private static final int LARGEST_DATAGRAM = 64 << 10;

    private final DatagramChannel channel;
    private final Semaphore room;
    private final @Nullable InetSocketAddress destination;
    private @Nullable Listening listening;

    private UdpSocket(DatagramChannel channel, @Nullable InetSocketAddress destination, Run run) throws IOException {
        super("udp", Addresses.text(channel.getLocalAddress()), Owner.of(run));
        this.channel = channel;
        this.destination = destination;
        room = NetCounters.of(run.platform()).udpSockets;
    }

    private static UdpSocket open(InetSocketAddress like, Run run, Sockets.Setup<DatagramChannel, UdpSocket> setup)
            throws IOException {
        return Sockets.open(
                DatagramChannel.open(Addresses.familyOf(like.getAddress())),
                NetCounters.of(run.platform()).udpSockets,
                setup);
    }

    static UdpSocket connect(String host, int port, Run run) {
        return Sockets.attempt("connect to " + HostText.withPort(host, port), run, () -> {
            InetSocketAddress destination = new InetSocketAddress(Addresses.preferringIpv4(host, run), port);
            return open(destination, run, channel -> new UdpSocket(channel.bind(null), destination, run));
        });
    }

    static UdpSocket listen(InetSocketAddress address, BtObject config, Run run) throws IOException {
        return open(address, run, channel -> {
            UdpSocket socket = new UdpSocket(channel.bind(address), null, run);
            Listening listening = new Listening(config, run);
            socket.listening = listening;
            ByteBuffer buffer = ByteBuffer.allocate(Sockets.pieceSize(LARGEST_DATAGRAM, run.settings()));
            listening.loop.watch(channel, SelectionKey.OP_READ, key -> socket.receive(buffer, listening));
            return socket;
        });
    }

    private void receive(ByteBuffer buffer, Listening listener) {
        try {
            if (channel.receive(buffer.clear()) instanceof InetSocketAddress sender) {
                byte[] data = new byte[buffer.position()];
                buffer.get(0, data);
                listener.events.offer(() -> listener.call(
                        "on_message",
                        listener.message(data),
                        new BtObject()
                                .put("ip", Addresses.ip(sender.getAddress()))
                                .put("port", (long) sender.getPort())
                                .put("addr", Addresses.text(sender))));
            }
        } catch (IOException e) {
            if (!isClosed()) {
                listener.offerError("cannot receive at " + address() + ": " + Sockets.reason(e));
            }
        }
    }

    @Builtin(name = "send", inRequest = LIMITED, doc = """
            Sends `data` as one datagram and gives its size. `to` is `host:port`; a socket from `net.connect` may \
            leave it out.""")
    public long send(Run run, @Default(Default.EMPTY) Object data, @Default(Default.EMPTY) Object to) {
        ByteBuffer payload = Sockets.payload(data, run);
        Deadline patience = Deadline.after(run.settings().number(EngineSettings.IO_TIMEOUT_MS));
        return Sockets.attempt("send a datagram", run, () -> {
            InetSocketAddress target = to instanceof Nil ? destination : Addresses.parse(Values.text(to), run);
            if (target == null) {
                throw new Fault("send() on a listener needs the argument 'to', such as from.addr");
            }
            while (channel.send(payload, target) == 0 && payload.hasRemaining()) {
                Sockets.await(channel, SelectionKey.OP_WRITE, patience, run);
            }
            return payload.capacity();
        });
    }

    @Builtin(name = "close", doc = "Closes the socket and gives `true`. The end of the script or request does so too.")
    public boolean close() {
        return release();
    }

    @Override
    void dispose() {
        Sockets.close(channel, room);
        if (listening != null) {
            listening.end();
        }
    }

    @Override
    public String typeName() {
        return "UdpSocket";
    }

    @Override
    public String text() {
        return "udp socket";
    }
}
