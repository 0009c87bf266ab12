package dev.bt.internal.lib.concurrent.copy;

import dev.bt.internal.render.Markup;
import dev.bt.internal.render.Pieces;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.Instance;
import dev.bt.internal.value.LazyObject;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** Deep-copies one value for another runtime, within the limits of one crossing. It only reads the original. */
public final class Copier {
    /** Copies what is not data, or gives null if that cannot cross either. */
    interface Extension {
        @Nullable
        Object copy(Object value, Copier copier);
    }

    private static final int MOST_DEPTH = 128;
    private static final int MOST_VALUES = 100_000;
    private static final int MOST_SIZE = 16 << 20;
    private static final int BYTES_PER_VALUE = 32;

    private final String what;
    private final @Nullable Extension extension;
    private int depth;
    private long values = 1;
    private long size;

    /** @param what names the value in a fault */
    Copier(String what, @Nullable Extension extension) {
        this.what = what;
        this.extension = extension;
    }

    public static Object copy(Object value, String what) {
        return isScalar(value) ? value : new Copier(what, null).copy(value);
    }

    /** A reader's own copy of a value that has crossed before, and so cannot be refused. */
    public static Object again(Object crossed) {
        return crossed instanceof BtArray || crossed instanceof BtObject ? copy(crossed, "a value") : crossed;
    }

    public static Object[] arguments(Object[] args) {
        Object[] copies = new Object[args.length];
        for (int i = 0; i < args.length; i++) {
            copies[i] = copy(args[i], "an argument");
        }
        return copies;
    }

    private static boolean isScalar(Object value) {
        return value instanceof Long
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof Nil
                || value instanceof Tag;
    }

    Object copy(Object value) {
        if (isScalar(value) || (value instanceof LibraryValue library && library.isShareable())) {
            return value;
        } else if (Values.isString(value)) {
            addSize(((CharSequence) value).length());
            // These go on growing in the run that made them. Other strings never change, and so markup keeps its mark.
            return value instanceof GrowingText || value instanceof Pieces ? value.toString() : value;
        } else if (value instanceof Markup.Holder holder) {
            addSize(holder.markup().length());
            return holder;
        } else if (value instanceof BtArray array) {
            return copyArray(array);
        } else if (value instanceof BtObject object && !(object instanceof LazyObject)) {
            enter(object.size());
            return copyValues(object.copy());
        } else if (value instanceof Bytes bytes) {
            addSize(bytes.data().length);
            return bytes;
        }
        Object copy = extension == null ? null : extension.copy(value, this);
        if (copy == null) {
            throw refusal("it is or holds " + describe(value) + ", and only plain data, Tasks and Workers can cross");
        }
        return copy;
    }

    /** The members of a class. */
    Instance copyMembers(Instance members) {
        enter(members.size());
        return copyValues(members.copy());
    }

    private BtArray copyArray(BtArray array) {
        enter(array.size());
        BtArray copy = array.slice(0, array.size());
        for (int i = 0; i < copy.size(); i++) {
            Object element = copy.get(i);
            if (!isScalar(element)) {
                copy.set(i, copy(element));
            }
        }
        depth--;
        return copy;
    }

    private <T extends Fields> T copyValues(T shallow) {
        for (int slot = 0; slot < shallow.size(); slot++) {
            addSize(shallow.keyAt(slot).length());
            Object ref = shallow.refIn(slot);
            if (ref != null && !isScalar(ref)) {
                shallow.store(slot, copy(ref), 0);
            }
        }
        depth--;
        return shallow;
    }

    private void enter(int count) {
        if (++depth > MOST_DEPTH) {
            throw refusal("it contains itself or is nested more than " + MOST_DEPTH + " deep");
        }
        Limits.claim((long) count * BYTES_PER_VALUE);
        values += count;
        if (values > MOST_VALUES) {
            throw refusal("it holds more than " + MOST_VALUES + " values");
        }
    }

    private void addSize(int more) {
        Limits.claim(more);
        size += more;
        if (size > MOST_SIZE) {
            throw refusal("it holds more than 16 MiB of text and bytes");
        }
    }

    private static String describe(Object value) {
        if (value instanceof Instance) {
            return "an instance of a class";
        }
        return value instanceof LazyObject ? "an object of the request" : "a value of type " + Values.typeName(value);
    }

    private Fault refusal(String why) {
        return new Fault(what + " cannot be copied to another runtime: " + why);
    }
}
