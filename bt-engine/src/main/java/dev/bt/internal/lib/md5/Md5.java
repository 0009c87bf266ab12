package dev.bt.internal.lib.md5;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.crypto.Digests;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An MD5 computation. Its state never changes: each step works on a copy. */
public final class Md5 extends LibraryValue {
    private final MessageDigest state;

    private Md5(MessageDigest state, Object value) {
        Digests.update(state, Octets.content(value));
        this.state = state;
    }

    @Builtin(
            name = "md5",
            constructor = true,
            doc = "An MD5 checksum of text or Bytes, which prints as hex. It is not fit for passwords or signatures.",
            example = "print md5('a')",
            prints = "0cc175b9c0f1b6a831c399e269772661")
    public static Md5 of(@Default("") Object value) {
        return new Md5(Digests.named("MD5"), value);
    }

    @Builtin(
            name = "write",
            doc = "A new checksum that also covers `value`.",
            example = "print md5('a').write('b') == md5('ab')",
            prints = "true")
    public Md5 write(@Default("") Object value) {
        return new Md5(copyOfState(), value);
    }

    @Builtin(
            name = "ok",
            doc = "The checksum as 32 hex digits.",
            example = "print md5('a').ok()",
            prints = "0cc175b9c0f1b6a831c399e269772661")
    @Override
    public String text() {
        return HexFormat.of().formatHex(copyOfState().digest());
    }

    private MessageDigest copyOfState() {
        try {
            return (MessageDigest) state.clone();
        } catch (CloneNotSupportedException e) {
            throw new Fault("this Java runtime's MD5 cannot be continued", e);
        }
    }

    @Override
    public String typeName() {
        return "Md5";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Md5 md5 && text().equals(md5.text());
    }

    @Override
    public int hashCode() {
        return text().hashCode();
    }
}
