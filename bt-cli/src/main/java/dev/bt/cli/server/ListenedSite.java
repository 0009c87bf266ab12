package dev.bt.cli.server;

import dev.bt.servlet.BtFilter;
import dev.bt.servlet.internal.route.Site;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.ScriptRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.websocket.server.WsSci;

/** One of the {@code sites} of {@code net.listen}: a front controller, and perhaps a folder of static files. */
final class ListenedSite {
    private static final Duration SESSION_LIFE = Duration.ofDays(1);

    private ListenedSite() {}

    static void deploy(ListenOptions site, StandardContext context, ScriptRun run) {
        Path root = run.files().resolve(site.text("root", "web/"));
        if (!Files.isDirectory(root)) {
            throw site.invalid("root", "a folder");
        }
        Map<String, String> settings = new HashMap<>();
        settings.put(WebSettings.WEB_ROOT.key(), root.toUri().toString());
        settings.put(WebSettings.WEB_ENTRY.key(), site.text("entry", "main.bt"));
        settings.put(WebSettings.WEB_SITE.key(), "on");
        settings.put(WebSettings.WEB_PREFIX.key(), "/");
        // A list of no prefixes: what the static route does not take is the script's.
        settings.put(WebSettings.WEB_STATIC.key(), ",");

        String uploads = site.object("upload").text("temp");
        if (uploads != null) {
            context.setWorkDir(run.files().resolve(uploads).toString());
        }
        context.addLifecycleListener(new Tomcat.FixContextListener());
        context.setSessionTimeout((int) SESSION_LIFE.toMinutes());
        if (site.has("static")) {
            StaticFiles.addTo(context, StaticRoute.of(site.object("static"), root, run));
        }
        context.addServletContainerInitializer(new WsSci(), null);
        context.addServletContainerInitializer(
                (classes, webapp) -> {
                    webapp.setAttribute(Site.UNCONFINED, true);
                    new BtFilter(settings, List.of()).install(webapp);
                },
                null);
    }
}
