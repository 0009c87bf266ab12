package dev.bt.cli.server;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Settings;
import dev.bt.spi.text.HostText;
import dev.bt.spi.value.Fault;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.jspecify.annotations.Nullable;

/** Where a server listens. Port 0 takes any free one. */
public record Endpoint(String host, int port, @Nullable Certificate certificate) {
    /** Two PEM files. */
    record Certificate(Path chain, Path key) {}

    private static final int HIGHEST_PORT = 65_535;
    private static final int BURST = 1024;
    private static final int REQUEST_LINE_BYTES = 16 << 10;
    private static final int OWN_HEADER_BYTES = 2 << 10;

    public Endpoint {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new Fault("the port must be between 0 and " + HIGHEST_PORT + ", but is " + port);
        }
    }

    public Endpoint(String host, int port) {
        this(host, port, null);
    }

    Endpoint withPort(int bound) {
        return new Endpoint(host, bound, certificate);
    }

    String address() {
        return HostText.withPort(host, port);
    }

    public String url() {
        return (certificate == null ? "http://" : "https://") + address();
    }

    Connector newConnector(Settings settings) {
        // Tomcat's own limits on headers are lower than BT's, and would answer first.
        BoundedProtocol protocol =
                new BoundedProtocol(settings.number(WebSettings.WEB_HEADER_BYTES_LIMIT) + REQUEST_LINE_BYTES);
        try {
            protocol.setAddress(InetAddress.getByName(host));
        } catch (UnknownHostException e) {
            throw new Fault("cannot listen on " + address() + ": there is no such host", e);
        }
        protocol.setAcceptCount(BURST);
        protocol.setMaxKeepAliveRequests(-1);
        protocol.setMaxHttpResponseHeaderSize(
                settings.number(WebSettings.WEB_RESPONSE_HEADER_LIMIT) + OWN_HEADER_BYTES);
        protocol.setMaxHeaderCount(-1);
        // Browsers send these unencoded.
        protocol.setRelaxedPathChars("[]^|");
        protocol.setRelaxedQueryChars("\"<>[\\]^`{|}");

        Connector connector = protocol.connector();
        connector.setPort(port);
        // Tomcat would otherwise log a busy port and carry on without one.
        connector.setThrowOnFailure(true);
        if (certificate != null) {
            SSLHostConfig tls = new SSLHostConfig();
            SSLHostConfigCertificate pem = new SSLHostConfigCertificate(tls, SSLHostConfigCertificate.Type.UNDEFINED);
            pem.setCertificateFile(certificate.chain().toString());
            pem.setCertificateKeyFile(certificate.key().toString());
            tls.addCertificate(pem);
            protocol.setSSLEnabled(true);
            connector.addSslHostConfig(tls);
            connector.addUpgradeProtocol(new Http2Protocol());
            connector.setScheme("https");
            connector.setSecure(true);
        }
        return connector;
    }
}
