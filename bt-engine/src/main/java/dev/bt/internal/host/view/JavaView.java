package dev.bt.internal.host.view;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.internal.exec.ops.PropertyReader;
import dev.bt.internal.host.type.Exposure;
import dev.bt.internal.host.watch.HostCalls;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An application's object, whose getters and public fields are read when the script asks. */
public final class JavaView extends JavaBacked implements PropertyReader.Source {
    /** A list or nested view that has been read, so that a loop over {@code order.lines[i]} converts the list once. */
    private record Kept(
            HostCalls calls,
            int changes,
            Getter getter,
            Object value,
            @Nullable Kept earlier) {}

    final Getters getters;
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
    public @Nullable PropertyReader readerOf(String name) {
        return getters.named(name);
    }

    @Override
    public @Nullable Object property(String name) {
        Getter getter = getters.named(name);
        if (getter == null) {
            return null;
        }
        Run run = currentRun();
        return run.boxed(Objects.requireNonNull(getter.read(this, run)));
    }

    static boolean isWorthKeeping(Object value) {
        return value instanceof BtArray || value instanceof BtObject || value instanceof JavaView;
    }

    /** What the getter gave before, unless the script may have changed it since. */
    @Nullable
    Object kept(Getter getter, HostCalls calls) {
        for (Kept each = stillKept(calls); each != null; each = each.earlier) {
            if (each.getter == getter) {
                return each.value;
            }
        }
        return null;
    }

    void keep(Getter getter, HostCalls calls, Object value) {
        kept = new Kept(calls, calls.changes(), getter, value, stillKept(calls));
    }

    private @Nullable Kept stillKept(HostCalls calls) {
        Kept latest = kept;
        return latest != null && latest.calls == calls && latest.changes == calls.changes() ? latest : null;
    }

    private Run currentRun() {
        Run run = Thread.currentThread() instanceof ScriptThread thread ? thread.running() : null;
        if (run == null) {
            throw new Fault("the view of a " + Exposure.nameOf(target().getClass()) + " has outlived its run");
        }
        return run;
    }
}
