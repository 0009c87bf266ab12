package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Methods;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Fields;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.MethodTable;
import org.jspecify.annotations.Nullable;

/** Finds the callee of {@code receiver.name(...)}. */
public final class MethodSite extends InlineCache {
    /** The callee for all receivers of one Java class, one method table or, for a class's constructions, one shape. */
    private record Known(@Nullable Object kind, Fn callee) {}

    private static final Known UNSEEN = new Known(null, Methods.callable(null));

    private Known builtin = UNSEEN;
    private Known otherBuiltin = UNSEEN;
    private @Nullable Fn objectMethod;

    public MethodSite(String name, boolean viaThis) {
        super(name, viaThis);
    }

    /** The built-in method if the receiver is of the first class that the site saw, and otherwise null. */
    @Performs(
            op = Op.USUAL_METHOD,
            takes = {BOXED, BOXED})
    public @Nullable Fn usual(Object receiver) {
        Known known = builtin;
        return known.kind == receiver.getClass() ? known.callee : null;
    }

    @Performs(
            op = Op.FIND_METHOD,
            takes = {BOXED, BOXED})
    public Fn find(Object receiver, Run run) {
        if (receiver instanceof Fields fields) {
            Slot slot = first;
            if (fields.shape() == slot.shape() && fields.refIn(slot.index()) instanceof Fn own) {
                return own;
            }
            return findInFields(fields, run);
        }
        Fn usual = usual(receiver);
        return usual != null ? usual : findOther(receiver, run);
    }

    private Fn findInFields(Fields receiver, Run run) {
        Slot slot = recall(receiver.shape());
        int index = slot != null ? slot.index() : Methods.accessibleSlot(receiver, name, viaThis);
        if (index >= 0 && receiver.valueIn(index) instanceof Fn own) {
            if (slot == null) {
                remember(receiver.shape(), index, null);
            }
            return own;
        }
        if (!(receiver instanceof BtObject)) {
            return Methods.callable(null);
        }
        Fn method = objectMethod;
        if (method == null) {
            method = Methods.find(receiver, name, viaThis, run);
            objectMethod = method;
        }
        return method;
    }

    private Fn findOther(Object receiver, Run run) {
        Object kind = kindOf(receiver);
        Known known = otherBuiltin;
        if (known.kind == kind) {
            return known.callee;
        }
        Fn callee = Methods.find(receiver, name, viaThis, run);
        // Holding the class of a script function would keep its unit loaded.
        if (!(receiver instanceof ScriptFn)) {
            if (builtin.kind == null && kind instanceof Class) {
                builtin = new Known(kind, callee);
            } else {
                otherBuiltin = new Known(kind, callee);
            }
        }
        return callee;
    }

    private static Object kindOf(Object receiver) {
        if (receiver instanceof BtClass type) {
            return type.members().shape();
        }
        MethodTable table = receiver instanceof LibraryValue value ? value.methods() : null;
        return table != null ? table : receiver.getClass();
    }
}
