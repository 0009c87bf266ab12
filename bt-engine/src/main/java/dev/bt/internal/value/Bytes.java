package dev.bt.internal.value;

import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable sequence of bytes. */
public final class Bytes extends LibraryValue {
    private final byte[] data;

    /** Takes over {@code data}, which nobody may change afterwards. */
    public Bytes(byte[] data) {
        Limits.checkBytesValue(data.length);
        this.data = data;
    }

    /** The bytes themselves, which nobody may change. */
    public byte[] data() {
        return data;
    }

    @Override
    public String typeName() {
        return "Bytes";
    }

    @Override
    public String text() {
        return HexFormat.of().formatHex(data);
    }

    @Override
    public boolean isTruthy() {
        return data.length > 0;
    }

    @Override
    public @Nullable Object property(String name) {
        long index = NumberSyntax.index(name);
        return index < 0 ? null : at(index);
    }

    /** The byte at an index, or {@code empty}. */
    public Object at(long index) {
        return index >= 0 && index < data.length ? (Object) (data[(int) index] & 0xffL) : Nil.EMPTY;
    }

    @Override
    public UnknownName unknownName() {
        return UnknownName.EMPTY_UNLESS_TYPO;
    }

    /** What {@code for} walks. */
    public Cursor iterate() {
        return new Cursor() {
            private int index = -1;

            @Override
            public boolean advance() {
                return ++index < data.length;
            }

            @Override
            public Object value() {
                return at(index);
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(data, bytes.data);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(data);
    }
}
