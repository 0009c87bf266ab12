package dev.bt.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate for the names {@code localhost} and {@code mail.test}, and for no address. */
public final class SelfSigned {
    public static final String PASSWORD = "changeit";

    public final Path keyStore;

    /** The key and the certificate, for servers that are not Java's. */
    public final Path pem;

    /** Both presents the certificate and trusts it. */
    public final SSLContext context;

    public SelfSigned(Path folder) throws IOException, GeneralSecurityException {
        keyStore = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(
                List.of("-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost,dns:mail.test".split(" ")));
        command.addAll(List.of("-alias", "key", "-storepass", PASSWORD, "-keystore", keyStore.toString()));
        try (ChildProcess keytool = new ChildProcess(new ProcessBuilder(command))) {
            assertThat(keytool.awaitExit()).as(keytool::output).isZero();
        }
        KeyStore store = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
        pem = Files.writeString(
                folder.resolve("keys.pem"),
                pemBlock(
                                "PRIVATE KEY",
                                store.getKey("key", PASSWORD.toCharArray()).getEncoded())
                        + pemBlock("CERTIFICATE", store.getCertificate("key").getEncoded()));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    private static String pemBlock(String label, byte[] content) {
        return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content), label);
    }

    /** Does the work while this JVM trusts the certificate. */
    public <T> T trusted(Supplier<T> work) throws GeneralSecurityException {
        SSLContext usual = SSLContext.getDefault();
        SSLContext.setDefault(context);
        try {
            return work.get();
        } finally {
            SSLContext.setDefault(usual);
        }
    }
}
