package dev.bt.internal.lib.sql.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The PEM files that a URL names, as the key store files that the driver needs. Their password is never stored. */
final class KeyStores {
    private static final String TYPE = "PKCS12";
    private static final Pattern KEY = Pattern.compile("-----BEGIN (RSA )?PRIVATE KEY-----([^-]+)-----END");

    /** The version and algorithm that PKCS #8 puts before an RSA key. */
    private static final byte[] RSA_HEAD = HexFormat.of().parseHex("020100300d06092a864886f70d0101010500");

    private final Map<String, String> driverOptions = new HashMap<>();
    private final List<Path> files = new ArrayList<>();

    KeyStores(MysqlUrl url) {
        String authorities = url.option("ssl-ca");
        String certificate = url.option("ssl-cert");
        String key = url.option("ssl-key");
        if ((certificate == null) != (key == null)) {
            throw new Fault("the MySQL options ssl-cert and ssl-key need each other");
        }
        try {
            if (authorities != null) {
                KeyStore store = emptyStore();
                for (Certificate authority : certificates(authorities)) {
                    store.setCertificateEntry("authority" + store.size(), authority);
                }
                save(store, "trust", UUID.randomUUID().toString());
            }
            if (certificate != null && key != null) {
                KeyStore store = emptyStore();
                Certificate[] chain = certificates(certificate);
                String password = UUID.randomUUID().toString();
                store.setKeyEntry("client", privateKey(key, chain[0]), password.toCharArray(), chain);
                save(store, "client", password);
            }
        } catch (IOException | GeneralSecurityException | InvalidPathException e) {
            delete();
            throw new Fault("a PEM file that the MySQL URL names cannot be used: " + e);
        }
    }

    private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(TYPE);
        store.load(null, null);
        return store;
    }

    private static Certificate[] certificates(String file) throws IOException, GeneralSecurityException {
        try (InputStream input = Files.newInputStream(Path.of(file))) {
            Certificate[] found = CertificateFactory.getInstance("X.509")
                    .generateCertificates(input)
                    .toArray(new Certificate[0]);
            if (found.length == 0) {
                throw new IOException(file + " holds no certificate");
            }
            return found;
        }
    }

    private static PrivateKey privateKey(String file, Certificate owner) throws IOException, GeneralSecurityException {
        Matcher pem = KEY.matcher(Files.readString(Path.of(file), ISO_8859_1));
        if (!pem.find()) {
            throw new InvalidKeySpecException(file + " holds no unencrypted PKCS #8 or RSA key");
        }
        byte[] key = Base64.getMimeDecoder().decode(pem.group(2));
        return KeyFactory.getInstance(owner.getPublicKey().getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(pem.group(1) == null ? key : wrappedRsa(key)));
    }

    /** MySQL writes its own keys in PKCS #1, which the JDK reads only inside this DER sequence. */
    private static byte[] wrappedRsa(byte[] key) {
        int content = RSA_HEAD.length + 4 + key.length;
        return ByteBuffer.allocate(4 + content)
                .putShort((short) 0x3082)
                .putShort((short) content)
                .put(RSA_HEAD)
                .putShort((short) 0x0482)
                .putShort((short) key.length)
                .put(key)
                .array();
    }

    private void save(KeyStore store, String role, String password) throws IOException, GeneralSecurityException {
        Path file = Files.createTempFile("bt-mysql", ".p12");
        files.add(file);
        try (OutputStream output = Files.newOutputStream(file)) {
            store.store(output, password.toCharArray());
        }
        driverOptions.put(role + "CertificateKeyStoreUrl", file.toUri().toString());
        driverOptions.put(role + "CertificateKeyStoreType", TYPE);
        driverOptions.put(role + "CertificateKeyStorePassword", password);
    }

    Map<String, String> driverOptions() {
        return driverOptions;
    }

    void delete() {
        files.forEach(file -> file.toFile().delete());
    }
}
