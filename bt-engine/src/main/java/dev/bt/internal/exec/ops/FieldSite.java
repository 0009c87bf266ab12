package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.linkage.Operand.REFERENCE;

import dev.bt.internal.exec.Methods;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Shape;
import org.jspecify.annotations.Nullable;

/** Reads, or else writes, {@code receiver.name}. */
public final class FieldSite extends InlineCache {
    /** For the first kind of library value that the site saw. */
    private @Nullable PropertyReader reader;

    public FieldSite(String name, boolean viaThis) {
        super(name, viaThis);
    }

    /** The slot if the receiver has the first shape that the site saw, and otherwise -1. */
    @Performs(
            op = Op.USUAL_SLOT,
            takes = {BOXED, REFERENCE})
    public long usualSlot(Object receiver) {
        Slot slot = first;
        return receiver instanceof Fields fields && fields.shape() == slot.shape() ? slot.index() : -1;
    }

    @Performs(
            op = Op.READ_FIELD,
            takes = {BOXED, BOXED},
            gives = Gives.PAIR)
    public Object read(Object receiver, Run run) {
        Slot slot = first;
        if (receiver instanceof Fields fields && fields.shape() == slot.shape()) {
            Object ref = fields.load(slot.index(), run);
            if (ref != null && !(ref instanceof ScriptFn)) {
                return ref;
            }
        }
        PropertyReader known = reader;
        Object ref = known == null ? null : known.read(receiver, run);
        return ref != null ? ref : readOther(receiver, run);
    }

    private Object readOther(Object receiver, Run run) {
        if (receiver instanceof Fields fields && fields.shape().isShared()) {
            Slot slot = recall(fields.shape());
            int index = slot != null ? slot.index() : Methods.accessibleSlot(fields, name, viaThis);
            if (slot == null && index >= 0) {
                remember(fields.shape(), index, null);
            }
            Object ref = index < 0 ? null : fields.load(index, run);
            if (ref != null && !(ref instanceof ScriptFn)) {
                return ref;
            }
        } else if (reader == null && receiver instanceof PropertyReader.Source source) {
            reader = source.readerOf(name);
        }
        return Members.named(receiver, name, viaThis, run);
    }

    @Performs(
            op = Op.WRITE_FIELD,
            takes = {BOXED, BOXED, PROBED})
    public void write(Object receiver, Object ref, long bits) {
        Slot slot = first;
        if (receiver instanceof Fields fields && fields.shape() == slot.shape()) {
            store(fields, slot.index(), slot.longer(), ref, bits);
        } else {
            writeOther(receiver, ref, bits);
        }
    }

    private void writeOther(Object receiver, Object ref, long bits) {
        if (receiver instanceof Fields fields && fields.shape().isShared()) {
            Shape shape = fields.shape();
            Slot slot = recall(shape);
            if (slot != null) {
                store(fields, slot.index(), slot.longer(), ref, bits);
                return;
            }
            int existing = Methods.accessibleSlot(fields, name, viaThis);
            Shape longer = existing >= 0 ? null : shape.with(name, Members.addsPrivate(fields, viaThis));
            if (existing >= 0 || longer != null) {
                int index = existing >= 0 ? existing : shape.size();
                remember(shape, index, longer);
                store(fields, index, longer, ref, bits);
                return;
            }
        }
        Members.setNamed(receiver, name, ref, bits, viaThis);
    }

    private static void store(Fields fields, int index, @Nullable Shape longer, Object ref, long bits) {
        if (longer != null) {
            fields.extend(longer, index);
        }
        fields.store(index, ref, bits);
    }
}
