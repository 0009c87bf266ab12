package dev.bt.lib.concurrent;

import dev.bt.runtime.Deadline;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.Setting;
import java.io.OutputStream;

/** Makes the runs of tasks, producers, workers and the start-up script. */
public final class BackgroundRuns {
    private BackgroundRuns() {}

    /** A run with no time limit. In a webapp its templates escape as a page's do, since their text may end in one. */
    public static Run create(Platform platform, Project project, OutputStream console) {
        boolean escapes = project.webapp() && platform.settings().isOn(Setting.WEB_ESCAPE);
        return new Run(platform, project, Deadline.none(), Output.streaming(console, escapes), null);
    }
}
