package dev.bt.lib.concurrent;

import dev.bt.runtime.Fault;
import dev.bt.runtime.settings.Setting;
import dev.bt.runtime.settings.Settings;

/** A count of things in use across an engine, with the limit that a setting gives it. */
final class Quota {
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

    synchronized void acquire(long count) {
        if (count > limit - used) {
            refused++;
            throw Fault.limit("At most " + limit + " " + things + " may exist at once (" + setting.key() + ")");
        }
        used += (int) count;
        granted += count;
    }

    synchronized void release() {
        used--;
    }

    synchronized long used() {
        return used;
    }

    synchronized long granted() {
        return granted;
    }

    synchronized long refused() {
        return refused;
    }
}
