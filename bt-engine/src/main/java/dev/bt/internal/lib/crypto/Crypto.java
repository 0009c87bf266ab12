package dev.bt.internal.lib.crypto;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Text or Bytes waiting to be hashed or compared. */
public final class Crypto extends LibraryValue {
    private static final class Entropy {
        static final SecureRandom SOURCE = new SecureRandom();
    }

    private final Object content;

    private Crypto(Object content) {
        this.content = content;
    }

    @Builtin(
            name = "crypto",
            constructor = true,
            doc = "Holds text or Bytes for hashing. Text is hashed as UTF-8, and digests are lower-case hex.",
            example = "print crypto('abc').sha256().slice(0, 8)",
            prints = "ba7816bf")
    public static Crypto of(@Default("") Object value) {
        return new Crypto(Octets.frozen(value));
    }

    @Builtin(
            name = "sha256",
            doc = "The SHA-256 digest.",
            example = "print crypto('abc').sha256().slice(0, 8)",
            prints = "ba7816bf")
    public String sha256() {
        return Digests.hex("SHA-256", data());
    }

    @Builtin(
            name = "sha512",
            doc = "The SHA-512 digest.",
            example = "print crypto('abc').sha512().slice(0, 8)",
            prints = "ddaf35a1")
    public String sha512() {
        return Digests.hex("SHA-512", data());
    }

    @Builtin(
            name = "hmac_sha256",
            doc = "The HMAC-SHA-256 of the content under `key`, which is text or Bytes. Compare it with `equals`.",
            example = "print crypto('what do ya want for nothing?').hmac_sha256('Jefe').slice(0, 8)",
            prints = "5bdcc146")
    public String hmacSha256(Object key) {
        return Digests.hmac("HmacSHA256", Octets.content(key), data());
    }

    @Builtin(
            name = "hmac_sha512",
            doc = "As `hmac_sha256`, with SHA-512.",
            example = "print crypto('what do ya want for nothing?').hmac_sha512('Jefe').slice(0, 8)",
            prints = "164b7a7b")
    public String hmacSha512(Object key) {
        return Digests.hmac("HmacSHA512", Octets.content(key), data());
    }

    @Builtin(
            name = "equals",
            doc = "Whether the content is the same as `other`, in a time that does not show where they differ.",
            example = "print crypto('token').equals('token')",
            prints = "true")
    public boolean isSameAs(Object other) {
        return MessageDigest.isEqual(data(), other instanceof Crypto crypto ? crypto.data() : Octets.content(other));
    }

    @Builtin(
            name = "password_hash",
            doc = """
            A salted bcrypt hash of the content, 60 characters long, for storing a password. Every byte of a long \
            password counts.""",
            example = "print crypto('secret').password_hash().slice(0, 7)",
            prints = "$2b$12$")
    public String passwordHash() {
        return Passwords.hash(data(), Entropy.SOURCE);
    }

    @Builtin(
            name = "password_verify",
            doc = """
            Whether the content is the password behind a bcrypt `hash`, which may come from another system. It is \
            `false` for anything that is not such a hash, and a fault if the hash's cost is above 15.""",
            example = "print crypto('guess').password_verify(empty)",
            prints = "false")
    public boolean passwordVerify(String hash) {
        return Passwords.verify(data(), hash);
    }

    @Builtin(
            name = "random_bytes",
            doc = "`count` Bytes from a secure random source.",
            example = "print crypto.random_bytes(16).len()",
            prints = "16")
    public Bytes randomBytes(long count) {
        if (count < 1) {
            throw new Fault("random_bytes() needs a count of at least 1, found " + count);
        }
        Limits.checkBytesValue(count);
        byte[] data = new byte[(int) count];
        byte[] piece = new byte[Math.min(data.length, 1 << 16)];
        for (int start = 0; start < data.length; start += piece.length) {
            Budget.poll();
            Entropy.SOURCE.nextBytes(piece);
            System.arraycopy(piece, 0, data, start, Math.min(piece.length, data.length - start));
        }
        return new Bytes(data);
    }

    @Builtin(
            name = "uuid",
            doc = "A new random UUID (version 4).",
            example = "print crypto.uuid().len()",
            prints = "36")
    public String uuid() {
        return UUID.randomUUID().toString();
    }

    @Builtin(name = "to_string", doc = "The content as text.", example = "print crypto(12).to_string()", prints = "12")
    public String content() {
        return Values.text(content);
    }

    private byte[] data() {
        return Octets.content(content);
    }

    @Override
    public String typeName() {
        return "Crypto";
    }

    @Override
    public String text() {
        return "crypto";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Crypto crypto && content.equals(crypto.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }
}
