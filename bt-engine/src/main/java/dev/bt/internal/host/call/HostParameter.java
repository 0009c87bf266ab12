package dev.bt.internal.host.call;

import dev.bt.internal.host.argument.ArgumentType;
import dev.bt.internal.host.argument.Mismatch;
import dev.bt.internal.value.Tag;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One parameter of a Java method. Its methods on pairs pass the usual arguments on without a box. */
final class HostParameter {
    final ArgumentType type;
    private final String place;

    HostParameter(ArgumentType type, String place) {
        this.type = type;
        this.place = place;
    }

    @Nullable
    Object convert(Object value) {
        try {
            return type.convert(value, 0);
        } catch (Mismatch mismatch) {
            throw mismatch.in(place);
        }
    }

    @Nullable
    Object asObject(Object ref, long bits) {
        return convert(Tag.box(ref, bits));
    }

    @Nullable
    Object asString(Object ref, long bits) {
        return ref instanceof String ? ref : asObject(ref, bits);
    }

    long asLong(Object ref, long bits) {
        return ref == Tag.INT ? bits : asNumber(ref, bits).longValue();
    }

    int asInt(Object ref, long bits) {
        return ref == Tag.INT && bits == (int) bits
                ? (int) bits
                : asNumber(ref, bits).intValue();
    }

    double asDouble(Object ref, long bits) {
        return ref == Tag.FLOAT
                ? Double.longBitsToDouble(bits)
                : asNumber(ref, bits).doubleValue();
    }

    private Number asNumber(Object ref, long bits) {
        return (Number) Objects.requireNonNull(asObject(ref, bits));
    }
}
