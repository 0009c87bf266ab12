package dev.bt.internal.lib.net;

import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetTest {
    private static final String CONNECT = """
            fn connect(server, timeout = 30000) {
                net.connect({type: server.type, host: '127.0.0.1', port: server.addr.split(':')[1], timeout: timeout})
            }
            """;

    /** A peer that never reads or writes. */
    private static ServerSocket silentPeer() throws IOException {
        ServerSocket server = new ServerSocket();
        server.setReceiveBufferSize(4096);
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return server;
    }

    private static String connectionTo(ServerSocket peer, int timeout) {
        return "c = net.connect({type: 'tcp', host: '127.0.0.1', port: " + peer.getLocalPort() + ", timeout: " + timeout
                + "})\n";
    }

    @Test
    void eventsComeInOrderAndNoCharacterIsSplit() {
        assertThat(output(CONNECT + """
                heard = ''
                door = net.listen({type: 'tcp', bind: '127.0.0.1:0',
                    on_connect: fn(c) { first = c },
                    on_message: fn(c, text) { heard += text },
                    on_close: fn(c) {
                        print [c == first, heard == sent, BT.stats().net.event_services]
                        door.close()
                    }})
                first = empty
                sent = '茶'.repeat(30000)
                guest = connect(door)
                guest.write(sent)
                guest.close()
                """)).isEqualTo("[true,true,1]");
    }

    @Test
    void aLargeWriteIsWholeAndThePortIsFreeAfterClosing() {
        assertThat(output(CONNECT + """
                total = 0
                door = net.listen({type: 'tcp', bind: '127.0.0.1:0', binary: true,
                    on_message: fn(c, data) { total += data.len() },
                    on_close: fn(c) {
                        println total
                        door.close()
                        for 20 { net.listen({type: 'tcp', bind: door.addr}).close() }
                        print 'bound again'
                    }})
                guest = connect(door)
                println guest.write('x'.repeat(1048576))
                guest.close()
                """)).isEqualTo("1048576\n1048576\nbound again");
    }

    @Test
    void aDatagramCanBeAnswered() {
        assertThat(output("""
                echo_back = net.listen({type: 'udp', bind: '127.0.0.1:0', on_message: fn(text, from) {
                    echo_back.send(text + '!', from.addr)
                    echo_back.close()
                }})
                asker = net.listen({type: 'udp', bind: '127.0.0.1:0', on_message: fn(text) {
                    print text
                    asker.close()
                }})
                asker.send('thé', echo_back.addr)
                """)).isEqualTo("thé!");
    }

    @Test
    void aSilentConnectionIsClosed() {
        assertThat(Scripts.script(CONNECT + """
                door = net.listen({type: 'tcp', bind: '127.0.0.1:0',
                    on_error: fn(text) { println text },
                    on_close: fn(c) { print [guest.read(), door.close()] }})
                guest = connect(door)
                """).env("BT_NET_IDLE_TTL_MS", 30).output())
                .contains("BT_NET_IDLE_TTL_MS")
                .endsWith("[\"\",true]");
    }

    @Test
    void aFullEventQueueDropsDatagramsAndCountsThem() {
        assertThat(Scripts.script(CONNECT + """
                inbox = net.listen({type: 'udp', bind: '127.0.0.1:0', on_message: fn(text) { print text }})
                sender = connect(inbox)
                for text in ['a', 'b', 'c'] { sender.send(text) }
                while BT.stats().net.event_queue_rejected == 0 { sleep(2) }
                inbox.close()
                """).env("BT_NET_EVENT_QUEUE", 2).output())
                .isEqualTo("ab");
    }

    @Test
    void limitsAreNamed() throws IOException {
        try (ServerSocket peer = silentPeer()) {
            String connect = connectionTo(peer, 0);
            assertThat(Scripts.script(connect + "c.write('four')")
                            .env("BT_NET_MESSAGE_LIMIT", 3)
                            .failure())
                    .contains("BT_NET_MESSAGE_LIMIT");
            Scripts.Ended ended = Scripts.script(connect + "c.close()\n" + connect + "print 'room'\n" + connect)
                    .env("BT_NET_CONNECTION_LIMIT", 1)
                    .run();
            assertThat(ended.output()).isEqualTo("room");
            assertThat(ended.error()).contains("BT_NET_CONNECTION_LIMIT");
        }
    }

    @Test
    void timeoutsAndClosedSocketsCanBeCaughtAndAreCounted() throws IOException {
        try (ServerSocket peer = silentPeer()) {
            assertThat(output(connectionTo(peer, 200) + """
                    try { c.read() } catch e { println [e.kind, e.message.ends_with('timed out')] }
                    c.close()
                    try { c.write('x') } catch e { println e.message.ends_with('closed') }
                    io = BT.stats().io
                    print [io.async_active, io.async_completed, io.async_failed, io.async_timeouts]
                    """)).isEqualTo("[\"net\",true]\ntrue\n[0,1,2,1]");
        }
    }

    @Test
    void theDeadlineEndsAReadOrWriteAndCannotBeCaught() throws IOException {
        for (String call : List.of("c.read()", "while true { c.write('x'.repeat(1000000)) }")) {
            try (ServerSocket peer = silentPeer()) {
                assertThat(Scripts.script(connectionTo(peer, 0) + "try { " + call + " } catch e {}")
                                .inRequest(700)
                                .failure())
                        .contains("exceeds 700 milliseconds");
            }
        }
    }

    @Test
    void aConnectionClosesWithItsRun() throws IOException {
        try (ServerSocket peer = silentPeer()) {
            Scripts.script(connectionTo(peer, 0) + "c.write('bye')")
                    .inRequest(60_000)
                    .output();
            try (Socket accepted = peer.accept()) {
                accepted.setSoTimeout(60_000);
                assertThat(accepted.getInputStream()).hasContent("bye");
            }
        }
    }

    @Test
    void aWishForEncryptionIsNeverIgnored() throws IOException {
        try (ServerSocket peer = silentPeer()) {
            int port = peer.getLocalPort();
            assertThat(Scripts.failure("net.connect({type: 'tcp', host: '127.0.0.1', ssl: true, port: " + port + "})"))
                    .contains("net.connect() has no option 'ssl'");
            assertThat(Scripts.failure("net.connect({type: 'ws', tls: true, url: 'ws://127.0.0.1:" + port + "'})"))
                    .contains("give a wss:// URL instead");
        }
    }

    @Test
    void noPartOfAWebappMayListen() {
        String listen = "net.listen({type: 'tcp', bind: '127.0.0.1:0'})";
        assertThat(Scripts.script(listen).inRequest(60_000).failure()).contains("listen() is not allowed");
        assertThat(Scripts.script("t = task(fn() { " + listen + " })\nwhile !t.done() { sleep(2) }\nt.result()")
                        .inRequest(60_000)
                        .failure())
                .contains("not allowed in a webapp");
    }
}
