package dev.bt.internal.lib.jobs;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** Durable jobs and their settings. */
public final class JobsModule implements LibraryModule {
    static final Setting NAME = Setting.text("JOBS_NAME", null);
    static final Setting WORKERS = Setting.number("JOBS_WORKERS", 4, 1, 256);
    static final Setting TAKEOVER_MS = Setting.number("JOBS_TAKEOVER_MS", 30_000, 600, Setting.LONGEST_MS);

    @Override
    public List<Class<?>> builtins() {
        return List.of(JobFunctions.class, TransactionJobs.class);
    }

    @Override
    public List<Setting> settings() {
        return List.of(NAME, WORKERS, TAKEOVER_MS);
    }
}
