package dev.bt.it.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.SelfSigned;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.SocketClient;
import dev.bt.it.harness.Webapp;
import dev.bt.spi.Outcome;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.Embedding;
import dev.bt.testing.Folders;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardEngine;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The listener of {@code net} against the JDK's client, and its client against Tomcat and Jetty. */
class NetSocketTest {
    private final Webapp server = Webapp.of("echo.bt", """
                web.socket(defworker('_echo.bt'), {key: web.server.headers['x-key'] ?? web.abort(401)})
                """)
            .file("_echo.bt", """
                count = 0
                pub fn on_open(socket) { socket.send('key ' + socket.data.key) }
                pub fn on_message(socket, message) {
                    if message == 'bye' { return socket.close() }
                    if type(message) == 'String' && message.len() > 1000 { count += 1 } else { socket.send(message) }
                }
                pub fn counted() { count }
                """)
            .file("count.bt", "print rpc(defworker('_echo.bt'), 'counted')")
            .file("client.bt", """
                line = net.connect({type: 'ws', url: web.get.url, headers: {'X-Key': 'page'}})
                sent = 0
                while sent < 100 { line.send('x'.repeat(50000)); sent += 1 }
                line.close()
                try { line.send('late') } catch e { print e.message }
                """);

    private static final String TALK = """
        try {
            line = net.connect({type: 'ws', url: url, headers: {'X-Key': 'sesame'}})
            line.on_message(fn(text) { print text + ';' }).on_close(fn() { print 'closed' })
            line.send('é😀'); line.send([104, 105]); line.send({a: 1}); line.send('bye')
        } catch e { print e.kind + ': ' + e.message }
        """;
    private static final String TRANSCRIPT = "key sesame;é😀;hi;{\"a\":1};closed";

    private static String run(String script, String url, Path folder) {
        Path file = Folders.write(folder.resolve("main.bt"), "url = '" + url + "'\n" + script);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Embedding engine = new Embedding();
        try (ScriptRuntime runtime = engine.start(
                engine.settings(Map.of(), Map.of()), Map.of(), List.of(), new PrintStream(output, true, UTF_8))) {
            assertThat(Embedding.runCommand(runtime, file)).isInstanceOf(Outcome.Finished.class);
        }
        return output.toString(UTF_8).strip();
    }

    @ParameterizedTest
    @EnumSource(names = {"TOMCAT_11", "JETTY_12"})
    void theClientTalksAndSendsEverythingBeforeItCloses(Container container, @TempDir Path folder) {
        try (Site site = server.start(container)) {
            String url = site.url("/echo.bt").replace("http:", "ws:");
            // Text that bytes follow at once is a race in the server, which one round may miss.
            for (int i = 0; i < 40; i++) {
                assertThat(run(TALK, url, folder)).as("round " + i).isEqualTo(TRANSCRIPT);
            }
            assertThat(run(TALK.replace("X-Key", "X-Other"), url, folder))
                    .startsWith("net: cannot connect")
                    .contains("401");
            assertThat(site.get("/client.bt?url=" + url).body()).isEqualTo("cannot send: the socket is closed");
            Await.until(
                    "all messages have come", () -> site.get("/count.bt").body().equals("100"));
        }
    }

    @Test
    void wssVerifiesTheCertificateAndTheHostName(@TempDir Path folder) throws Exception {
        SelfSigned keys = new SelfSigned(folder);
        SSLContext usual = SSLContext.getDefault();
        Connector secure = new Connector();
        secure.setPort(0);
        secure.setProperty("address", "127.0.0.1");
        secure.setProperty("SSLEnabled", "true");
        SSLHostConfig tls = new SSLHostConfig();
        SSLHostConfigCertificate certificate =
                new SSLHostConfigCertificate(tls, SSLHostConfigCertificate.Type.UNDEFINED);
        certificate.setCertificateKeystoreFile(keys.keyStore.toString());
        certificate.setCertificateKeystorePassword(SelfSigned.PASSWORD);
        tls.addCertificate(certificate);
        secure.addSslHostConfig(tls);
        try (Site site = server.tomcat(
                        context -> ((StandardEngine) context.getParent().getParent())
                                .getService()
                                .addConnector(secure))
                .start()) {
            String url = "wss://localhost:" + secure.getLocalPort() + "/echo.bt";
            assertThat(run(TALK, url, folder)).contains("certification path");
            SSLContext.setDefault(keys.context);
            assertThat(run(TALK, url.replace("localhost", "127.0.0.1"), folder)).contains("subject alternative");
            assertThat(run(TALK, url, folder)).isEqualTo(TRANSCRIPT);
        } finally {
            SSLContext.setDefault(usual);
        }
    }

    @Test
    void aRefusedConnectionCanBeCaught(@TempDir Path folder) {
        assertThat(run("""
            server = net.listen({type: 'ws', bind: '127.0.0.1:0', on_error: fn(text) {}})
            try { net.connect({type: 'ws', url: 'ws://' + server.addr + '/other'}) } catch e { println e.message }
            server.close()
            try { net.connect({type: 'ws', url: 'ws://' + server.addr + '/ws'}) } catch e { println e.message }
            """, "", folder)).contains("404", "refused");
    }

    @Test
    void theListenerServesTheJdksClient(@TempDir Path folder) {
        Folders.write(folder.resolve("main.bt"), """
            server = net.listen({
                type: 'ws', bind: '127.0.0.1:0', route: '/room',
                on_connect: fn(peer) { peer.send(type(peer)) },
                on_message: fn(peer, text) {
                    if text == 'bytes' { return peer.on_message(fn(data) { peer.send(data) }, true) }
                    peer.send(text)
                    if text == 'stop' { peer.close(); server.close() }
                },
                on_close: fn(peer) { println 'left' },
                on_error: fn(text) { println text }
            })
            println 'at ' + server.addr + '.'
            """);
        try (ChildProcess script = new ChildProcess(ChildProcess.btMain(
                List.of("-XX:TieredStopAtLevel=1"),
                "run",
                folder.resolve("main.bt").toString()))) {
            String url = "ws://" + script.awaitOutput("at (.*:\\d+)\\.").group(1) + "/room?x=1";
            try (SocketClient client = new SocketClient(url);
                    SocketClient binary = new SocketClient(url);
                    SocketClient greedy = new SocketClient(url)) {
                assertThat(List.of(client.next(), binary.next(), greedy.next())).containsOnly("WsSocket");
                for (int i = 0; i < 500; i++) {
                    client.send("é" + i);
                }
                for (int i = 0; i < 500; i++) {
                    assertThat(client.next()).isEqualTo("é" + i);
                }
                binary.send("bytes")
                        .socket()
                        .sendBinary(ByteBuffer.wrap(new byte[] {0, -1}), true)
                        .join();
                assertThat(binary.next()).isEqualTo("bytes 00ff");
                String most = "x".repeat(1 << 20);
                assertThat(greedy.send(most).next()).isEqualTo(most);
                assertThat(greedy.send(most + "x").next()).startsWith("closed 1009");
                script.awaitOutput("BT_NET_MESSAGE_LIMIT\\)\nleft");
                assertThat(client.send("stop").next()).isEqualTo("stop");
                assertThat(client.next()).isEqualTo("closed 1000");
                assertThat(script.awaitExit()).isZero();
            }
        }
    }
}
