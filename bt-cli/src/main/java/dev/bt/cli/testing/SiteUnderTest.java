package dev.bt.cli.testing;

import dev.bt.cli.server.EmbeddedTomcat;
import dev.bt.cli.server.Endpoint;
import dev.bt.cli.server.FolderWebapp;
import dev.bt.servlet.internal.WebModule;
import dev.bt.servlet.internal.route.Site;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Outbox;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import dev.bt.spi.application.ApplicationSettings;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.value.ScriptObject;
import java.io.PrintStream;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A site as {@code bt serve} starts it, but with a fresh data folder and cut off from every real server that a setting
 * names. A test file runs on an engine of its own beside it, with the same settings, so that pages never see its built-ins.
 */
final class SiteUnderTest implements AutoCloseable {
    private static final Embedding TEST_ENGINE = new Embedding(new WebModule(), new TestModule());
    private static final String TEST_DB_URL = "BT_TEST_DB_URL";
    private static final Set<String> REAL_SERVERS = Set.of("BT_DB_URL", "BT_MYSQL_URL", "BT_MAIL_URL", "BT_REDIS_URL");
    private static final Pattern MYSQL_URL = Pattern.compile("(jdbc:)?(mysql|mariadb):");

    /** Made before any site starts, since Tomcat would take its threads for that site's leak. */
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Executors.newCachedThreadPool(SiteUnderTest::clientThread))
            .build();

    private final EmbeddedTomcat tomcat;
    private final PrintStream console;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final KeptMail outbox = new KeptMail();
    private volatile @Nullable Started started;
    private String url = "";

    private record Started(ScriptRuntime siteEngine, ScriptRuntime testEngine, Project project) {}

    private static final class KeptMail implements Outbox {
        final Queue<ScriptObject> messages = new ConcurrentLinkedQueue<>();

        @Override
        public boolean overridesServer() {
            return true;
        }

        @Override
        public void add(ScriptObject message) {
            messages.add(message);
        }
    }

    SiteUnderTest(PrintStream console) {
        this.console = console;
        this.tomcat = new EmbeddedTomcat(
                new Endpoint("127.0.0.1", 0), WebModule.ENGINE.settings(replacedServers(), environment));
    }

    private static Thread clientThread(Runnable work) {
        Thread thread = new Thread(work, "bt-browser");
        thread.setContextClassLoader(SiteUnderTest.class.getClassLoader());
        return thread;
    }

    static SiteUnderTest of(ScriptRun run) {
        return Objects.requireNonNull(run.platform().startedService(Handle.class))
                .site();
    }

    /** An engine closes the services that it can, but here the site closes the engine. */
    private record Handle(SiteUnderTest site) {}

    /** A blank value unsets a setting. */
    private static Map<String, String> replacedServers() {
        Map<String, String> settings = new HashMap<>();
        WebModule.ENGINE.knownSettings().stream()
                .map(Setting::key)
                .filter(REAL_SERVERS::contains)
                .forEach(key -> settings.put(key, ""));
        String database = System.getProperty(TEST_DB_URL, System.getenv().getOrDefault(TEST_DB_URL, ""))
                .strip();
        settings.replace("BT_DB_URL", database);
        if (MYSQL_URL.matcher(database).lookingAt()) {
            settings.replace("BT_MYSQL_URL", database);
        }
        return settings;
    }

    /** Starts the site, and gives the run for a test file. Raises a fault if the site cannot start. */
    ScriptRun start(Path folder) {
        Map<String, String> settings = replacedServers();
        settings.put(
                EngineSettings.DATA_DIR.key(),
                tomcat.temporaryFolder().resolve("data").toString());
        // A script may also read these with BT.env(), and connect by itself.
        settings.forEach((key, value) -> environment.compute(key, (same, real) -> value.isEmpty() ? null : value));
        settings.put(WebSettings.WEB_SITE.key(), "on");
        FolderWebapp.deployIsolated(tomcat, folder, settings, this::startEngines);
        url = tomcat.start().url();
        Started engines = Objects.requireNonNull(started);
        engines.testEngine()
                .provide(
                        ApplicationSettings.class,
                        Objects.requireNonNull(engines.siteEngine().startedService(ApplicationSettings.class)));
        return engines.testEngine().newRun(RunPlan.streaming(engines.project(), console));
    }

    private ScriptRuntime startEngines(Site site, Settings settings, List<Class<?>> hostFunctions) {
        ScriptRuntime testEngine = start(TEST_ENGINE, settings, hostFunctions);
        testEngine.provide(Handle.class, new Handle(this));
        ScriptRuntime siteEngine = start(WebModule.ENGINE, settings, hostFunctions);
        Project.Guard anywhere = Project.unconfined(site.root()).guard();
        started = new Started(
                siteEngine,
                testEngine,
                new Project(site.root(), anywhere, false, settings.isOn(WebSettings.WEB_ESCAPE)));
        return siteEngine;
    }

    private ScriptRuntime start(Embedding kind, Settings settings, List<Class<?>> hostFunctions) {
        ScriptRuntime engine = kind.start(settings, environment, hostFunctions, console);
        engine.provide(Outbox.class, outbox);
        return engine;
    }

    Browser newVisitor() {
        return new Browser(CLIENT, url);
    }

    List<ScriptObject> mail() {
        return List.copyOf(outbox.messages);
    }

    @Override
    public void close() {
        Started engines = started;
        if (engines != null) {
            engines.testEngine().close();
        }
        tomcat.close();
    }
}
