package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code net.connect} with {@code tls: true}. */
class TlsSocketTest {
    private static final CountDownLatch END = new CountDownLatch(1);

    private static SelfSigned certificate;
    private static Peer peer;
    private static Runner runner;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, GeneralSecurityException {
        certificate = new SelfSigned(folder);
        peer = new Peer(
                certificate.context.getServerSocketFactory().createServerSocket(0, 8, InetAddress.getLoopbackAddress()),
                (request, output) -> {
                    if (request.startsWith("stall")) {
                        END.await();
                    }
                    // Each write is a record of its own, so the character arrives in halves.
                    output.write(0xc3);
                    output.write(0xa9);
                    output.close();
                });
        runner = new Runner(
                "fn open(more = {}) { net.connect({type: 'tcp', host: more.host ?? 'localhost', port: more.port ?? address, tls: true, timeout: more.timeout}) }\n",
                String.valueOf(peer.port()),
                Map.of());
    }

    @AfterAll
    static void stop() throws IOException {
        END.countDown();
        runner.close();
        peer.close();
    }

    private static String trusting(String script) throws GeneralSecurityException {
        return certificate.trusted(() -> runner.output(script));
    }

    @Test
    void itWritesAndReadsToTheEnd() throws GeneralSecurityException {
        assertThat(trusting("""
                        c = open()
                        print [c.write('hello\\r\\n\\r\\n'), c.read(), c.read(), c.close()]
                        try { c.read() } catch e { print e.message }""")).startsWith("[9,\"é\",\"\",true]").endsWith("the socket is closed");
    }

    @Test
    void theCertificateAndTheNameAreChecked() throws GeneralSecurityException {
        assertThat(runner.output("try { open() } catch e { print e.kind + e.message }"))
                .startsWith("net")
                .contains("certification path");
        assertThat(trusting("try { open({host: '127.0.0.1'}) } catch e { print e.message }"))
                .contains("127.0.0.1 found");
    }

    @Test
    void aReadThatTimesOutLeavesTheConnectionOpen() throws GeneralSecurityException {
        // On a busy machine, any step may outlast the short timeout.
        assertThat(trusting("""
                        fn patiently(step) { while true { try { return step() } catch e { assert(e.message.contains('timed out'), e.message) } } }
                        c = patiently(() -> open({timeout: 500}))
                        try { c.read() } catch e { print e.message }
                        c.write('hello\\r\\n\\r\\n')
                        print patiently(() -> c.read())""")).endsWith("it timed outé");
    }

    @Test
    void theDeadlineEndsAHandshakeAReadAndAWrite() throws IOException, GeneralSecurityException {
        try (ServerSocket silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            String stalled = "{host: '127.0.0.1', port: " + silent.getLocalPort();
            for (String script : List.of(
                    "open(" + stalled + "})",
                    "open().read()",
                    "c = open(); c.write('stall\\r\\n\\r\\n'); while true { c.write('x'.repeat(100000)) }")) {
                assertThat(certificate.trusted(
                                () -> runner.cutAfter(700, script).isTimeout()))
                        .as(script)
                        .isTrue();
            }
            assertThat(runner.output("try { open(" + stalled + ", timeout: 100}) } catch e { print e.message }"))
                    .endsWith("it timed out");
        }
    }

    @Test
    void tlsIsNeverSilentlyLeftOut() {
        assertThat(runner.failure("net.connect({type: 'udp', host: '127.0.0.1', port: address, tls: true})"))
                .contains("needs the type 'tcp'");
        assertThat(runner.failure("net.listen({type: 'tcp', bind: '127.0.0.1:0', tls: true})"))
                .contains("cannot take 'tls'");
    }
}
