package dev.bt.cli.check;

import dev.bt.cli.testing.TestModule;
import dev.bt.servlet.internal.WebModule;
import dev.bt.servlet.internal.script.WebDescription;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.tools.ToolSetup;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An engine with every built-in that a page, a command or a test may use. It runs no script. */
public final class ToolEngine {
    private ToolEngine() {}

    public static ScriptRuntime start() {
        Embedding engine = new Embedding(new WebModule(), new TestModule());
        return engine.start(engine.settings(Map.of(), System.getenv()), Map.of(), List.of(), System.err);
    }

    public static ToolSetup setup(Collection<String> hostNames) {
        return new ToolSetup(List.of(WebDescription.WEB), new TestModule().builtins(), Set.copyOf(hostNames));
    }
}
