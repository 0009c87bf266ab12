package dev.bt.cli.serve;

import dev.bt.servlet.internal.EngineStarter;
import dev.bt.servlet.internal.route.Site;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;

/** Adds a script to each page that a browser opens, which reloads the page when a file of the site has changed. */
final class LiveReload extends ValveBase {
    private static final String SCRIPT_PATH = "/.bt/reload.js";
    private static final String VERSION_PATH = "/.bt/version";

    private final SiteVersion version = new SiteVersion();

    private LiveReload() {
        super(true);
    }

    static void addTo(Context context) {
        LiveReload reload = new LiveReload();
        reload.version.watch(Path.of(context.getDocBase()));
        context.getPipeline().addValve(reload);
        context.addServletContainerInitializer(
                (classes, webapp) -> {
                    EngineStarter usual = EngineStarter.of(webapp);
                    webapp.setAttribute(EngineStarter.ATTRIBUTE, (EngineStarter) (site, settings, hostFunctions) -> {
                        reload.follow(site, settings);
                        return usual.start(site, settings, hostFunctions);
                    });
                },
                null);
    }

    /** The settings may put the scripts outside the folder, and the data inside it. */
    private void follow(Site site, Settings settings) {
        version.watch(site.root());
        String data = settings.text(EngineSettings.DATA_DIR);
        if (data != null) {
            version.ignore(Path.of(data).toAbsolutePath().normalize());
        }
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        String path = request.getRequestURI();
        if (path.equals(VERSION_PATH)) {
            send(response, "text/plain", version.now().getBytes(StandardCharsets.UTF_8));
        } else if (path.equals(SCRIPT_PATH)) {
            try (InputStream script = Objects.requireNonNull(LiveReload.class.getResourceAsStream("reload.js"))) {
                send(response, "text/javascript", script.readAllBytes());
            }
        } else {
            if (request.getDispatcherType() == DispatcherType.REQUEST
                    && request.getMethod().equals("GET")) {
                prepare(request, response);
            }
            getNext().invoke(request, response);
        }
    }

    /** Only a GET comes here, since reloading any other page would send its form again. */
    private void prepare(Request request, Response response) {
        if (Objects.toString(request.getHeader("Accept"), "").contains("text/html")) {
            // A copy in the browser's cache would carry an old version.
            request.getCoyoteRequest().getMimeHeaders().removeHeader("If-None-Match");
            request.getCoyoteRequest().getMimeHeaders().removeHeader("If-Modified-Since");
            // The version is taken after the page has run, so that one which writes a file does not reload for ever.
            response.setResponse(new ExtendedPage(
                    response, () -> "<script src=\"" + SCRIPT_PATH + "?version=" + version.now() + "\"></script>\n"));
        }
        String path = Objects.toString(request.getServletPath(), "") + Objects.toString(request.getPathInfo(), "");
        if (!path.endsWith(".bt")
                && request.getContext()
                        .getResources()
                        .getResource(path.isEmpty() ? "/" : path)
                        .isFile()) {
            // A reload would otherwise keep the old styles.
            response.setHeader("Cache-Control", "no-cache");
        }
    }

    private static void send(Response response, String type, byte[] body) throws IOException {
        response.setContentType(type);
        response.setHeader("Cache-Control", "no-store");
        response.getOutputStream().write(body);
    }
}
