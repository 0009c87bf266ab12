package dev.bt.servlet.internal.monitor;

import dev.bt.runtime.Platform;
import dev.bt.runtime.settings.Setting;
import dev.bt.runtime.settings.Settings;
import java.lang.System.Logger.Level;
import java.util.EnumSet;
import java.util.Set;
import java.util.StringJoiner;

/** The one line that a webapp logs when it starts. */
public final class StartupLine {
    private static final Set<Setting> ALWAYS =
            EnumSet.of(Setting.IO_TIMEOUT_MS, Setting.IO_BLOCKING_WORKERS, Setting.IO_BLOCKING_QUEUE);
    private static final Set<Setting> SECRET = EnumSet.of(Setting.MYSQL_URL);

    private StartupLine() {}

    /** Names the pool's settings and every other one that is not at its default. */
    public static void log(String contextPath, Settings settings) {
        StringJoiner line = new StringJoiner(" ")
                .add("BT serves")
                .add(contextPath.isEmpty() ? "/" : contextPath)
                .add("with");
        for (Setting setting : Setting.values()) {
            if (ALWAYS.contains(setting) || !settings.isDefault(setting)) {
                line.add(setting.key() + "=" + (SECRET.contains(setting) ? "(hidden)" : settings.text(setting)));
            }
        }
        Platform.log().log(Level.INFO, line.toString());
    }
}
