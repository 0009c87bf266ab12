package dev.bt.it.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.modbus.Modbus;
import dev.bt.internal.value.Bytes;
import dev.bt.it.harness.NullModem;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The client against a device that answers late, wrongly or not at all. Register {@code n} holds {@code n}. */
class ModbusFaultsTest {
    private static final int PAGES = 20;
    private static final int WRITE = 6;
    private static final String VISIT = """
            n = int(web.get.n)
            for at in [n, n + 100] {
                try { print m.read_holding_registers(at)[0] == at ? 'r' : 'WRONG' } catch e { print '-' }
            }
            try { m.write_single_register(n, 1); print 'w' } catch e { print '-' }
            """;

    private final Random random = new Random(19);
    private final List<Integer> written = new CopyOnWriteArrayList<>();

    private byte[] answer(ByteBuffer request) {
        byte[] pdu = new byte[5];
        request.get(pdu);
        int address = ByteBuffer.wrap(pdu).getChar(1);
        if (pdu[0] == WRITE) {
            written.add(address);
            return pdu;
        }
        int count = ByteBuffer.wrap(pdu).getChar(3);
        ByteBuffer reply = ByteBuffer.allocate(2 + 2 * count).put(pdu[0]).put((byte) (2 * count));
        IntStream.range(0, count).forEach(i -> reply.putChar((char) (address + i)));
        return reply.array();
    }

    private static String rtu(int unit, byte[] pdu) {
        byte[] frame =
                ByteBuffer.allocate(1 + pdu.length).put((byte) unit).put(pdu).array();
        long crc = Modbus.of().crc16(new Bytes(frame));
        return HexFormat.of().formatHex(frame) + "%02x%02x".formatted(crc & 0xff, crc >> 8);
    }

    private Void playSerialDevice(NullModem modem) throws Exception {
        // However late a reply is, it comes before the next one. So holding it until then is the worst case.
        String held = "";
        while (!Thread.currentThread().isInterrupted()) {
            byte[] request = HexFormat.of().parseHex(modem.receive(8));
            String reply = rtu(1, answer(ByteBuffer.wrap(request).position(1)));
            int dice = random.nextInt(14);
            modem.send(held);
            held = dice == 0 || dice == 1 ? reply : "";
            modem.send(
                    switch (dice) {
                        case 0, 1, 2 -> "";
                        case 3 -> "01030200ff01" + reply;
                        case 4 -> rtu(2, new byte[] {3, 2, 9, 9}) + reply;
                        case 5 -> reply.substring(0, 6) + "ff" + reply.substring(8);
                        default -> reply;
                    });
        }
        return null;
    }

    private Void playTcpDevice(ServerSocket listener) throws IOException {
        while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
                for (byte[] request = socket.getInputStream().readNBytes(12);
                        request.length == 12;
                        request = socket.getInputStream().readNBytes(12)) {
                    int transaction = ByteBuffer.wrap(request).getChar();
                    byte[] reply = answer(ByteBuffer.wrap(request).position(7));
                    int dice = random.nextInt(10);
                    if (dice == 0) {
                        break;
                    } else if (dice == 1) {
                        socket.getOutputStream().write(tcp(transaction - 1, 1, new byte[] {3, 2, 9, 9}));
                        socket.getOutputStream().write(tcp(transaction, 2, new byte[] {3, 2, 9, 9}));
                    }
                    socket.getOutputStream().write(dice == 2 ? new byte[0] : tcp(transaction, 1, reply));
                }
            } catch (SocketException clientGaveUp) {
                // It connects again for its next request.
            }
        }
        return null;
    }

    private static byte[] tcp(int transaction, int unit, byte[] pdu) {
        return ByteBuffer.allocate(7 + pdu.length)
                .putChar((char) transaction)
                .putInt(pdu.length + 1)
                .put((byte) unit)
                .put(pdu)
                .array();
    }

    private void visit(String place, Callable<Void> device) {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Future<Void> playing = thread.submit(device);
        try (Site site = Webapp.of("page.bt", "m = modbus.open({" + place + ", timeout: 150})\n" + VISIT)
                .setting("BT_IO_TIMEOUT_MS", 100_000)
                .start()) {
            List<CompletableFuture<Reply>> replies = IntStream.range(0, PAGES)
                    .mapToObj(
                            n -> site.client().request("GET", "/page.bt?n=" + n).sendAsync())
                    .toList();
            List<String> bodies =
                    replies.stream().map(reply -> reply.join().body()).toList();

            assertThat(playing).isNotDone();
            assertThat(bodies).allMatch(body -> body.matches("[r-]{2}[w-]")).anyMatch("rrw"::equals);
            assertThat(written).doesNotHaveDuplicates();
            for (int n = 0; n < PAGES; n++) {
                assertThat(written.contains(n) || !bodies.get(n).endsWith("w")).isTrue();
            }
        } finally {
            thread.shutdownNow();
        }
    }

    @Test
    void noSerialReadGetsAnothersValueAndNoWriteIsRepeated() throws IOException {
        try (NullModem modem = new NullModem()) {
            visit("port: '" + modem.near() + "', baud_rate: 115200", () -> playSerialDevice(modem));
        }
    }

    @Test
    void noTcpReadGetsAnothersValueAndNoWriteIsRepeated() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            visit("host: '127.0.0.1', tcp_port: " + listener.getLocalPort(), () -> playTcpDevice(listener));
        }
    }

    @Test
    void theReplyToAPageThatRanOutOfTimeReachesNoOther() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = Webapp.of(
                                "page.bt",
                                "modbus.open({port: '" + modem.near()
                                        + "', timeout: 100000}).read_holding_registers(web.get.at)")
                        .setting("BT_IO_TIMEOUT_MS", 4000)
                        .start()) {
            CompletableFuture<Reply> first =
                    site.client().request("GET", "/page.bt?at=1").sendAsync();
            String late = replyTo(modem.receive(8));
            assertThat(first.join().body()).contains("exceeds 4000 milliseconds");

            CompletableFuture<Reply> second =
                    site.client().request("GET", "/page.bt?at=2").sendAsync();
            modem.send(late + replyTo(modem.receive(8)));
            modem.send(replyTo(modem.receive(8)));
            assertThat(second.join().body()).isEqualTo("[2]");
        }
    }

    private String replyTo(String request) {
        return rtu(1, answer(ByteBuffer.wrap(HexFormat.of().parseHex(request)).position(1)));
    }
}
