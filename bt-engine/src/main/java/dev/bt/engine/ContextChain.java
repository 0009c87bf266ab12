package dev.bt.engine;

import java.util.List;

/** Restores several contexts in order, and clears them in reverse. One that fails does not keep the others in place. */
record ContextChain(List<HostContext> hooks) implements HostContext {
    private static final Scope NOTHING = () -> {};

    @Override
    public Captured capture() {
        Captured[] captured = new Captured[hooks.size()];
        for (int i = 0; i < captured.length; i++) {
            captured[i] = hooks.get(i).capture();
        }
        return () -> restore(captured, 0);
    }

    private static Scope restore(Captured[] captured, int from) {
        if (from == captured.length) {
            return NOTHING;
        }
        Scope outer = captured[from].restore();
        try {
            Scope inner = restore(captured, from + 1);
            return () -> {
                try (outer) {
                    inner.close();
                }
            };
        } catch (RuntimeException | Error e) {
            try (outer) {
                throw e;
            }
        }
    }
}
