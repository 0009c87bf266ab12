package dev.bt.internal.lib.concurrent.work;

import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;

/** A count of things in use across an engine, with the limit that a setting gives it. */
public final class Quota {
    private final String things;
    private final Setting setting;
    private final int limit;
    private int used;
    private long granted;
    private long refused;

    Quota(String things, Setting setting, Settings settings) {
        this.things = things;
        this.setting = setting;
        this.limit = settings.number(setting);
    }

    public synchronized void acquire(long count) {
        if (count > limit - used) {
            refused++;
            throw Fault.limit("At most " + limit + " " + things + " may exist at once (" + setting.key() + ")");
        }
        used += (int) count;
        granted += count;
    }

    public synchronized void release() {
        used--;
    }

    public synchronized long used() {
        return used;
    }

    public synchronized long granted() {
        return granted;
    }

    public synchronized long refused() {
        return refused;
    }
}
