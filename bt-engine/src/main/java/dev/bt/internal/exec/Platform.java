package dev.bt.internal.exec;

import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRuntime;
import java.util.Map;
import java.util.function.Function;

/** What runs need of their engine, beyond what its host sees. */
public interface Platform extends ScriptRuntime {
    /** The environment variables that scripts see. */
    Map<String, String> environment();

    Permissions permissions();

    Builtins builtins();

    Loader loader();

    long startMillis();

    @Override
    default Run newRun(RunPlan plan) {
        return new Run(this, plan);
    }

    /** This engine's one instance of some library state, made on first use and closed with the engine if it can be. */
    <T> T service(Class<T> type, Function<Platform, T> factory);
}
