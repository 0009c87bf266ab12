package dev.bt.internal.platform;

import dev.bt.internal.exec.Loader;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.ScriptObject;
import java.nio.file.Path;

/** The compile cache of one engine. */
final class CachingLoader implements Loader, ScriptRuntime.StatsSource {
    private final FileCache files = new FileCache();
    private final EvalCache fragments = new EvalCache();

    @Override
    public Unit file(Path file, Run run) {
        return files.current(file, run.project(), run.files().freshness()).unit(run.deadline());
    }

    @Override
    public Unit eval(String source, Run run) {
        return fragments.of(source).unit(run.deadline());
    }

    @Override
    public void report(ScriptObject stats) {
        BtObject section = new BtObject();
        files.report(section);
        fragments.report(section);
        stats.put("cache", section);
    }
}
