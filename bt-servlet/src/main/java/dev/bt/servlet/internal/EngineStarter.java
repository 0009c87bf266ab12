package dev.bt.servlet.internal;

import dev.bt.servlet.internal.monitor.LogConsole;
import dev.bt.servlet.internal.route.Site;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import jakarta.servlet.ServletContext;
import java.util.List;

/** Makes a webapp's engine. {@code bt test} puts one of its own into the context, to keep the site from the real world. */
public interface EngineStarter {
    String ATTRIBUTE = EngineStarter.class.getName();

    ScriptRuntime start(Site site, Settings settings, List<Class<?>> hostFunctions);

    static EngineStarter of(ServletContext context) {
        return context.getAttribute(ATTRIBUTE) instanceof EngineStarter own
                ? own
                : (site, settings, hostFunctions) ->
                        WebModule.ENGINE.start(settings, System.getenv(), hostFunctions, LogConsole.open());
    }
}
