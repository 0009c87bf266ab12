package dev.bt.cli.server;

import dev.bt.runtime.Run;
import dev.bt.runtime.Setting;
import dev.bt.servlet.BtFilter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** One of the {@code sites} of {@code net.listen}: a front controller, and perhaps a folder of static files. */
final class ListenedSite {
    private static final Duration SESSION_LIFE = Duration.ofDays(1);

    private ListenedSite() {}

    static void deploy(Options site, Context context, Run run) {
        Path root = run.resolve(site.text("root", "web/"));
        if (!Files.isDirectory(root)) {
            throw site.invalid("root", "a folder");
        }
        Map<String, String> settings = new HashMap<>();
        settings.put(Setting.WEB_ROOT.key(), root.toUri().toString());
        settings.put(Setting.WEB_ENTRY.key(), site.text("entry", "main.bt"));

        context.addLifecycleListener(new Tomcat.FixContextListener());
        context.setSessionTimeout((int) SESSION_LIFE.toMinutes());
        if (site.has("static")) {
            StaticFiles.addTo(context, StaticRoute.of(site.object("static"), root, run));
        }
        context.addServletContainerInitializer((classes, webapp) -> new BtFilter(settings, List.of()).install(webapp), null);
    }
}
