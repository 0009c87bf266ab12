package dev.bt.cli.serve;

import dev.bt.cli.server.EmbeddedTomcat;
import dev.bt.cli.server.Endpoint;
import dev.bt.cli.server.FolderWebapp;
import dev.bt.cli.support.Bundled;
import dev.bt.cli.support.SiteFolder;
import dev.bt.servlet.internal.WebModule;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.apache.catalina.Context;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bt serve [DIR]}. */
@Command(name = "serve", description = "Serve a folder as a site, until stopped.", sortOptions = false)
public final class ServeCommand implements Callable<Integer> {
    /** The sample's tour has visitors wait for the deadline. */
    private static final String SAMPLE_DEADLINE_MS = "3000";

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The site. Default: the sample site.")
    @Nullable
    Path folder;

    @Option(names = "--port", paramLabel = "N", description = "0 takes any free port. Default: ${DEFAULT-VALUE}.")
    int port = 8080;

    @Option(names = "--host", paramLabel = "H", description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
    String host = "127.0.0.1";

    @Option(
            names = "--dev",
            description = "Reload the browser after an edit, and show failures there with their source.")
    boolean dev;

    @Option(
            names = "--trust-proxy",
            description = "Believe X-Forwarded-For and X-Forwarded-Proto from a local or private address.")
    boolean trustsProxy;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path site = folder == null ? null : SiteFolder.require(folder);
        EmbeddedTomcat tomcat =
                new EmbeddedTomcat(new Endpoint(host, port), WebModule.ENGINE.settings(Map.of(), System.getenv()));
        Runtime.getRuntime().addShutdownHook(new Thread(tomcat::close, "bt-shutdown"));
        if (trustsProxy) {
            tomcat.trustProxy();
        }
        Context webapp = FolderWebapp.deploy(
                tomcat, site != null ? site : Bundled.unpackSample(tomcat.temporaryFolder()), settings());
        if (dev) {
            LiveReload.addTo(webapp);
        }
        String url = tomcat.start().url();
        System.out.println("Serving " + (site != null ? site : "the sample site") + " at " + url + "/");
        // Only a signal ends the server.
        new CountDownLatch(1).await();
        return 0;
    }

    private Map<String, String> settings() {
        Map<String, String> settings =
                new HashMap<>(Map.of(WebSettings.WEB_SITE.key(), "on", EngineSettings.DATA_IN_PROJECT.key(), "on"));
        if (dev) {
            settings.put(WebSettings.WEB_DEBUG.key(), "on");
        }
        String deadline = EngineSettings.IO_TIMEOUT_MS.key();
        if (folder == null && System.getProperty(deadline, System.getenv(deadline)) == null) {
            settings.put(deadline, SAMPLE_DEADLINE_MS);
        }
        return settings;
    }
}
