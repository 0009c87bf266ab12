package dev.bt.internal.lib.client;

import dev.bt.spi.text.HostText;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Starts TLS on a connected socket. */
public final class Tls {
    private Tls() {}

    /**
     * Shakes hands, and checks the certificate against the JVM's authorities and the host's name. It blocks until the
     * peer answers or {@code socket} is closed.
     */
    public static SSLSocket over(Socket socket, String host) throws IOException {
        SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
        SSLSocket secure = (SSLSocket) factory.createSocket(socket, HostText.bare(host), socket.getPort(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }
}
