package dev.bt.internal.exec;

import dev.bt.spi.EngineSettings;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;

/** What a run lets its values cost. */
record RunBudget(Run run) implements Budget {
    private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / Limits.VALUES_IN_HEAP;

    @Override
    public void checkTime() {
        run.checkDeadline();
    }

    @Override
    public long largestValue() {
        return run.project().webapp() ? HEAP_SHARE : Long.MAX_VALUE;
    }

    @Override
    public long largestBytes() {
        return run.settings().number(EngineSettings.BYTES_LIMIT);
    }
}
