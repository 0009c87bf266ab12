package dev.bt.servlet.internal.monitor;

import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.StringJoiner;

/** The one line that a webapp logs when it starts. */
public final class StartupLine {
    private static final Set<Setting> ALWAYS =
            Set.of(EngineSettings.IO_TIMEOUT_MS, EngineSettings.IO_BLOCKING_WORKERS, EngineSettings.IO_BLOCKING_QUEUE);

    private StartupLine() {}

    /** Names the pool's settings and every other one that is not at its default. */
    public static void log(String contextPath, Settings settings) {
        StringJoiner line = new StringJoiner(" ")
                .add("BT serves")
                .add(contextPath.isEmpty() ? "/" : contextPath)
                .add("with");
        for (Setting setting : settings.known()) {
            if (ALWAYS.contains(setting) || !settings.isDefault(setting)) {
                line.add(setting.key() + "=" + (setting.isSecret() ? "(hidden)" : settings.text(setting)));
            }
        }
        ScriptRuntime.log().log(Level.INFO, line.toString());
    }
}
