package dev.bt.runtime;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Lets parts outside the library, such as the request pool, add their counters to {@code BT.stats()}. */
public final class Stats {
    /** Puts its current figures into the sections of a report. */
    public interface Source {
        void report(BtObject stats);
    }

    private final List<Source> sources = new CopyOnWriteArrayList<>();

    Stats() {}

    public void add(Source source) {
        sources.add(source);
    }

    /** Has every source overwrite its part of a report that shows all parts as unused. */
    public void reportInto(BtObject stats) {
        for (Source source : sources) {
            source.report(stats);
        }
    }
}
