package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpsTest {
    private static final String FETCH = "try { print reqwest(%s).send().body } catch e { print e.message }";

    @Test
    void certificatesAndHostNamesAreVerified(@TempDir Path folder) throws IOException, GeneralSecurityException {
        SSLContext selfSigned = new SelfSigned(folder).context;
        SSLContext usual = SSLContext.getDefault();
        try (Peer peer = new Peer(
                        selfSigned.getServerSocketFactory().createServerSocket(0, 8, InetAddress.getLoopbackAddress()),
                        (request, output) -> Peer.reply(output, 200, "secure"));
                Runner runner = new Runner("", "https://localhost:" + peer.port(), Map.of())) {
            assertThat(runner.output(FETCH.formatted("address"))).contains("certification path");
            SSLContext.setDefault(selfSigned);
            assertThat(runner.output(FETCH.formatted("address.replace('localhost', '127.0.0.1')")))
                    .contains("failed");
            assertThat(runner.output(FETCH.formatted("address"))).isEqualTo("secure");
            assertThat(peer.requests).hasSize(1);

            assertThat(runner.output(FETCH.formatted("address"))).isEqualTo("secure");
            assertThat(runner.output(FETCH.formatted("address"))).isEqualTo("secure");
            assertThat(peer.connectionCount()).as("two refused, and one kept").isEqualTo(3);
            peer.dropConnections();
            assertThat(runner.output(FETCH.formatted("address"))).isEqualTo("secure");
        } finally {
            SSLContext.setDefault(usual);
        }
    }
}
