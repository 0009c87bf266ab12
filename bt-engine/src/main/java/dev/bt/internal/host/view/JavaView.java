package dev.bt.internal.host.view;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.internal.host.type.Exposure;
import dev.bt.internal.host.watch.HostCalls;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An application's object, whose getters and public fields are read when the script asks. */
public final class JavaView extends JavaBacked {
    /** Lists and nested views that have been read, so that a loop over {@code order.lines[i]} converts the list once. */
    private record Kept(HostCalls calls, long changes, Map<String, Object> values) {}

    private final Getters getters;
    private @Nullable Kept kept;

    JavaView(Object target, Getters getters) {
        super(target);
        this.getters = getters;
    }

    /** A view of an object that the host has named, whatever its class. */
    public static JavaView of(Object target) {
        return new JavaView(target, Getters.of(target.getClass()));
    }

    @Override
    public List<String> keys() {
        return getters.names();
    }

    @Override
    public UnknownName unknownName() {
        return UnknownName.EMPTY_WITHOUT_METHODS;
    }

    @Override
    public @Nullable Object property(String name) {
        Getter getter = getters.named(name);
        if (getter == null) {
            return null;
        }
        HostCalls calls = HostCalls.of(currentRun());
        Kept known = kept;
        if (known != null && (known.calls != calls || known.changes != calls.changes())) {
            known = null;
        }
        Object value = known == null ? null : known.values.get(name);
        if (value == null) {
            value = read(getter, calls);
            if (value instanceof BtArray || value instanceof BtObject || value instanceof JavaView) {
                known = known != null ? known : new Kept(calls, calls.changes(), new HashMap<>(4));
                known.values.put(name, value);
                kept = known;
            }
        }
        return value;
    }

    /** Converting is part of the call, since a lazy collection is loaded only then. */
    private Object read(Getter getter, HostCalls calls) {
        Object value;
        int outer = calls.enterGetter();
        try {
            value = JavaToScript.result(getter.read(target()));
        } catch (Throwable failure) {
            throw calls.failed(outer, failure);
        }
        calls.leave(outer);
        return value;
    }

    private Run currentRun() {
        Run run = Thread.currentThread() instanceof ScriptThread thread ? thread.running() : null;
        if (run == null) {
            throw new Fault("the view of a " + Exposure.nameOf(target().getClass()) + " has outlived its run");
        }
        return run;
    }
}
