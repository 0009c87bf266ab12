package dev.bt.engine.internal;

import dev.bt.runtime.BtObject;
import dev.bt.runtime.Loader;
import dev.bt.runtime.Run;
import dev.bt.runtime.Stats;
import dev.bt.runtime.Unit;
import java.nio.file.Path;

/** The compile cache of one engine. */
final class CachingLoader implements Loader, Stats.Source {
    private final FileCache files = new FileCache();
    private final EvalCache fragments = new EvalCache();

    @Override
    public Unit file(Path file, Run run) {
        return files.current(file, run.project(), run.freshness()).unit(run.deadline());
    }

    @Override
    public Unit eval(String source, Run run) {
        return fragments.of(source).unit(run.deadline());
    }

    @Override
    public void report(BtObject stats) {
        BtObject section = new BtObject();
        files.report(section);
        fragments.report(section);
        stats.put("cache", section);
    }
}
