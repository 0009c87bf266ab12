package dev.bt.servlet.internal;

import dev.bt.engine.HostFunctions;
import dev.bt.servlet.internal.exchange.ContainerTraits;
import dev.bt.servlet.internal.exchange.ExchangeServices;
import dev.bt.servlet.internal.exchange.HostErrorPages;
import dev.bt.servlet.internal.exchange.Traffic;
import dev.bt.servlet.internal.host.Framework;
import dev.bt.servlet.internal.host.HostApplication;
import dev.bt.servlet.internal.host.HostOffers;
import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.monitor.LoggedMail;
import dev.bt.servlet.internal.monitor.Monitor;
import dev.bt.servlet.internal.monitor.StartupLine;
import dev.bt.servlet.internal.monitor.WebappMXBean;
import dev.bt.servlet.internal.pool.HeapGuard;
import dev.bt.servlet.internal.pool.ScriptPool;
import dev.bt.servlet.internal.route.Site;
import dev.bt.servlet.internal.route.SiteScript;
import dev.bt.servlet.internal.script.SiteContext;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.servlet.internal.socket.SocketHub;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Outbox;
import dev.bt.spi.RedisSite;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.text.SafeLogger;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.File;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine, pool and site of one webapp, from deploy to undeploy. */
public final class Webapp implements AutoCloseable {
    /** The name under which it logs why a deploy failed. */
    public static final String DEPLOY_LOG = "dev.bt.deploy";

    private static final String ATTRIBUTE = Webapp.class.getName();
    private static final int HEAP_SHARE_FOR_BUFFERS = 8;
    private static final int LONGEST_HEARTBEAT_MILLIS = 5000;

    private final ServletContext context;
    private final Path scratch;
    private final ScriptRuntime platform;
    private final ExecutorService requestReaders;
    private final ExecutorService eventWriter;
    private final ExchangeServices services;
    private final SocketHub sockets;
    private final Drain drain;
    private final Dispatcher dispatcher;

    private Webapp(
            ServletContext context, Path scratch, Site site, ScriptRuntime platform, HostApplication application) {
        Settings settings = platform.settings();
        Buffers buffers =
                new Buffers(Runtime.getRuntime().maxMemory() / HEAP_SHARE_FOR_BUFFERS, scratch.resolve("bodies"));
        String sessionCookie =
                Objects.requireNonNullElse(context.getSessionCookieConfig().getName(), "JSESSIONID");
        int transferMillis = settings.number(WebSettings.WEB_TRANSFER_TIMEOUT_MS);
        this.context = context;
        this.scratch = scratch;
        this.platform = platform;
        this.requestReaders = Executors.newCachedThreadPool(work -> platform.newThread("bt-container-call", work));
        this.eventWriter = Executors.newSingleThreadExecutor(work -> platform.newThread("bt-events", work));
        ContainerTraits container = ContainerTraits.of(context);
        if (settings.isOn(WebSettings.WEB_DEBUG)) {
            platform.provide(Outbox.class, new LoggedMail());
        }
        this.services = new ExchangeServices(
                new SiteContext(
                        platform,
                        site,
                        buffers,
                        context.getContextPath(),
                        sessionCookie,
                        name -> mediaType(name, context),
                        application),
                new ScriptPool(platform),
                new ExpiryQueue(platform, transferMillis),
                new ExpiryQueue(platform, Math.min(transferMillis, LONGEST_HEARTBEAT_MILLIS)),
                requestReaders,
                eventWriter,
                new Traffic(settings, container),
                container);
        this.sockets = new SocketHub(platform, context, services.traffic().lasting());
        platform.provide(SocketHub.class, sockets);
        this.drain = new Drain(platform, services.traffic());
        this.dispatcher = new Dispatcher(context, services);
    }

    /** Deploys, or throws a {@link BadSetting} if a setting names something that is not there. */
    public static Webapp start(ServletContext context, Settings settings, Installation installation)
            throws IOException, ServletException {
        Path scratch = newScratchFolder(context);
        Webapp webapp = null;
        try {
            Framework framework = Framework.of(context);
            Site site = new Site(settings, context, scratch.resolve("site"), framework.staticFolders());
            for (Setting setting :
                    List.of(WebSettings.WEB_ENTRY, WebSettings.WEB_ERROR_PAGE, WebSettings.WEB_STARTUP)) {
                site.requireScript(settings, setting);
            }
            Rehearsal.run(settings, scratch);

            HostApplication application = new HostApplication(framework, HostErrorPages.existIn(context));
            List<Class<?>> builtins = new ArrayList<>(installation.hostFunctions());
            builtins.addAll(framework.functions());
            builtins.addAll(HostFunctions.onClassPath());
            webapp = new Webapp(
                    context, scratch, site, EngineStarter.of(context).start(site, settings, builtins), application);
            webapp.open(installation.offers());
            return webapp;
        } catch (IOException | ServletException | RuntimeException e) {
            // Tomcat's main log would say only that a filter failed to start.
            new SafeLogger(System.getLogger(DEPLOY_LOG))
                    .log(
                            System.Logger.Level.ERROR,
                            "BT cannot start " + context.getContextPath() + "/: " + e.getMessage());
            if (webapp != null) {
                webapp.close();
            } else {
                delete(scratch);
            }
            throw e;
        }
    }

    /** Undertow's own list lacks even CSV. */
    private static @Nullable String mediaType(String fileName, ServletContext context) {
        String known = context.getMimeType(fileName);
        return known != null ? known : URLConnection.guessContentTypeFromName(fileName);
    }

    private static Path newScratchFolder(ServletContext context) throws IOException {
        Path parent = context.getAttribute(ServletContext.TEMPDIR) instanceof File folder
                ? folder.toPath()
                : Path.of(System.getProperty("java.io.tmpdir"));
        return Files.createTempDirectory(Files.createDirectories(parent), "bt-").toRealPath();
    }

    private void open(HostOffers offers) throws ServletException {
        SiteContext siteContext = services.siteContext();
        Monitor monitor = new Monitor(platform, services.pool(), siteContext.buffers());
        platform.provide(Monitor.class, monitor);
        monitor.register(Objects.requireNonNullElse(context.getVirtualServerName(), ""), siteContext.contextPath());
        HeapGuard.watch(platform, services.pool());
        RedisSite shared = RedisSite.of(platform.settings(), context.getContextPath());
        if (shared != null) {
            platform.provide(RedisSite.class, shared);
        }
        siteContext.application().framework().whenReady(offers, () -> openToRequests(offers));
    }

    private void openToRequests(HostOffers offers) throws ServletException {
        SiteContext siteContext = services.siteContext();
        siteContext.application().open(offers, context, platform);
        Runnable startJobs = Embedding.hostJobs(platform, siteContext.contextPath(), siteContext.site()::project);
        SiteScript startup = siteContext.site().script(siteContext.settings(), WebSettings.WEB_STARTUP);
        if (startup != null) {
            StartupScript.run(startup, platform);
        }
        startJobs.run();
        drain.watch(context);
        context.setAttribute(ATTRIBUTE, this);
        StartupLine.log(siteContext.contextPath(), siteContext.settings());
    }

    static Webapp of(ServletContext context) throws ServletException {
        return in(context).orElseThrow(() -> new ServletException("The BT filter has not started"));
    }

    /** The context's webapp, from the end of its start-up until it stops. */
    public static Optional<Webapp> in(@Nullable ServletContext context) {
        return context != null && context.getAttribute(ATTRIBUTE) instanceof Webapp webapp
                ? Optional.of(webapp)
                : Optional.empty();
    }

    public WebappMXBean figures() {
        return Objects.requireNonNull(platform.startedService(Monitor.class));
    }

    /** Ends the event streams and WebSockets of the context's webapp, if it has one, since a graceful stop would wait for them. */
    public static void closeLastingConnections(ServletContext context) {
        in(context).ifPresent(webapp -> webapp.services.traffic().lasting().close());
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    /** Lets accepted work end if it does so in time, answers or stops the rest, and leaves no thread or file behind. */
    @Override
    public void close() {
        drain.close();
        context.removeAttribute(ATTRIBUTE);
        services.pool().close();
        services.transfers().expireAll();
        sockets.stop();
        eventWriter.shutdown();
        requestReaders.shutdown();
        platform.close();
        delete(scratch);
    }

    private static void delete(Path folder) {
        Buffers.discard(() -> {
            try (Stream<Path> tree = Files.walk(folder)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            }
        });
    }
}
