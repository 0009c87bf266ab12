package dev.bt.internal.lib.crypto;

import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Hashes data in pieces, so that a large input does not outlast the deadline. */
public final class Digests {
    private static final int PIECE = 1 << 20;

    private Digests() {}

    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw unavailable(algorithm, e);
        }
    }

    public static void update(MessageDigest digest, byte[] data) {
        feed(data, digest::update);
    }

    /** The digest in lower-case hex. */
    public static String hex(String algorithm, byte[] data) {
        MessageDigest digest = named(algorithm);
        update(digest, data);
        return HexFormat.of().formatHex(digest.digest());
    }

    static String hmac(String algorithm, byte[] key, byte[] message) {
        try {
            Mac mac = Mac.getInstance(algorithm);
            // The JDK refuses an empty key. HMAC pads its key with zeros, so one zero byte is the same key.
            mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, algorithm));
            feed(message, mac::update);
            return HexFormat.of().formatHex(mac.doFinal());
        } catch (GeneralSecurityException e) {
            throw unavailable(algorithm, e);
        }
    }

    private static void feed(byte[] data, Consumer<ByteBuffer> sink) {
        for (int start = 0; start < data.length; start += PIECE) {
            Budget.poll();
            sink.accept(ByteBuffer.wrap(data, start, Math.min(PIECE, data.length - start)));
        }
    }

    private static Fault unavailable(String algorithm, GeneralSecurityException cause) {
        return new Fault("this Java runtime does not offer " + algorithm, cause);
    }
}
