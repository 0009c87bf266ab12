package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.host.HostApplication;
import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.route.Site;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What all script runs of one webapp share.
 *
 * @param sessionCookie the name of the container's session cookie
 * @param mediaTypes the container's media type for a file name
 */
public record SiteContext(
        ScriptRuntime platform,
        Site site,
        Buffers buffers,
        String contextPath,
        String sessionCookie,
        Function<String, @Nullable String> mediaTypes,
        HostApplication application) {
    public Settings settings() {
        return platform.settings();
    }
}
