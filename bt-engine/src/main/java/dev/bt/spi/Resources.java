package dev.bt.spi;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one run owns: the state that library modules keep for it, and all that must be closed when it ends.
 *
 * @param <R> the run
 */
public final class Resources<R> implements AutoCloseable {
    /** A run has so few of these that a list is quicker than a map. */
    private record Local(
            Class<?> type, Object state, @Nullable Local earlier) {}

    private final R run;
    private @Nullable Local locals;
    private @Nullable List<AutoCloseable> held;

    public Resources(R run) {
        this.run = run;
    }

    /** The run's own instance of some state, made on first use and closed with the run if it can be. */
    public <T> T local(Class<T> type, Function<? super R, T> factory) {
        T state = startedLocal(type);
        if (state == null) {
            state = factory.apply(run);
            attach(type, state);
        }
        return state;
    }

    /** Gives the run its {@linkplain #local local state} of that type. */
    public <T> void attach(Class<T> type, T state) {
        locals = new Local(type, state, locals);
        if (state instanceof AutoCloseable resource) {
            hold(resource);
        }
    }

    /** The {@linkplain #local local state} if it has been made, and otherwise null. */
    public <T> @Nullable T startedLocal(Class<T> type) {
        for (Local local = locals; local != null; local = local.earlier) {
            if (local.type == type) {
                return type.cast(local.state);
            }
        }
        return null;
    }

    /** Closes the resource when the run ends, unless it is {@linkplain #release released} first. */
    public void hold(AutoCloseable resource) {
        if (held == null) {
            held = new ArrayList<>();
        }
        held.add(resource);
    }

    public void release(AutoCloseable resource) {
        int index = held == null ? -1 : held.lastIndexOf(resource);
        if (held != null && index >= 0) {
            held.remove(index);
        }
    }

    /** Closes what the run still holds, last one first. */
    @Override
    public void close() {
        while (held != null && !held.isEmpty()) {
            try {
                held.remove(held.size() - 1).close();
            } catch (Exception e) {
                ScriptRuntime.log().log(Level.WARNING, "A script's resource could not be released", e);
            }
        }
    }
}
