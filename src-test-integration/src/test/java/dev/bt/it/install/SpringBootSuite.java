package dev.bt.it.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.SocketClient;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An executable jar with JPA, Spring Security and Actuator, whose scripts are inside it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SpringBootSuite {
    private final Path scratch = Folders.temporary();
    private final String jar;

    private ChildProcess application;
    private String base;

    SpringBootSuite(String jar) {
        this.jar = jar;
    }

    @BeforeAll
    void start() {
        application = launch("--BT_IO_BLOCKING_QUEUE=77");
        base = "http://127.0.0.1:"
                + application.awaitOutput("started on port (\\d+)").group(1);
    }

    @AfterAll
    void stop() {
        application.close();
        Folders.delete(scratch);
    }

    private ChildProcess launch(String... arguments) {
        ProcessBuilder command = ChildProcess.javaJar(
                Checkout.built("src-test-integration/spring-boot-host/" + jar),
                "--server.address=127.0.0.1",
                "--server.port=0");
        command.command().addAll(List.of(arguments));
        command.environment().put("BT_OF_ANOTHER_PROGRAM", "1");
        command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + scratch);
        return new ChildProcess(command.directory(scratch.toFile()));
    }

    private Reply get(String path) {
        return new Client(base).get(path);
    }

    private Reply getAs(String user, String path) {
        return getAs(base, user, path);
    }

    /** Each user has a tenant and a language of their own. */
    private static Reply getAs(String base, String user, String path) {
        return new Client(base)
                .request("GET", path)
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8)))
                .header("X-Tenant", user + "-inc")
                .header("Accept-Language", user.equals("boss") ? "fr" : "de")
                .header("Accept", "text/html, */*")
                .send();
    }

    @Test
    void aWebSocketOpensBehindSpringSecurity() {
        String login = "Basic " + Base64.getEncoder().encodeToString("boss:secret".getBytes(UTF_8));
        assertThat(get("/admin/socket.bt").status()).isEqualTo(401);
        try (SocketClient client = new SocketClient(base + "/admin/socket.bt", "Authorization", login)) {
            assertThat(client.send("hi").next()).isEqualTo("boss: hi");
        }
    }

    @Test
    void settingsComeFromBootsPropertiesInEitherSpelling() {
        assertThat(get("/index.bt").body()).isEqualTo("home 45000 77");
    }

    @Test
    void aProtectedPageNeedsItsRole() {
        assertThat(get("/admin/report.bt").status()).isEqualTo(401);
        assertThat(getAs("guest", "/admin/report.bt").status()).isEqualTo(403);
        assertThat(getAs("boss", "/admin/report.bt").body()).isEqualTo("report for boss true");
    }

    @Test
    void aFoldersUrlDoesNotBypassTheRuleOnItsIndex() {
        Reply folder = get("/secret/");
        assertThat(folder.status()).isEqualTo(307);
        assertThat(folder.header("Location")).isEqualTo("index.bt");
        assertThat(get("/secret/index.bt").status()).isEqualTo(401);
    }

    @Test
    void aControllerReturnsAViewWithItsModel() {
        Reply reply = get("/items");
        assertThat(reply.body().strip()).isEqualTo("<ul><li>&lt;Tea&gt;: 3</li><li>茶壶: 25</li></ul>");
        assertThat(reply.header("X-Frame-Options")).isEqualTo("DENY");
    }

    @Test
    void aPageCallsASecuredServiceAndFollowsLazyRelations() {
        assertThat(getAs("boss", "/orders.bt").body()).isEqualTo("boss 19.90 20.00\nboss 0.10 20.00\n");
        assertThat(getAs("guest", "/orders.bt?of=boss").status()).isEqualTo(403);
    }

    @Test
    void aViewOrAForwardHasItsControllersEntityManager() {
        assertThat(get("/orders/boss").body()).isEqualTo("boss 19.90 of 2\nboss 0.10 of 2\n");
        assertThat(get("/forwarded").body().strip()).isEqualTo("guest");
    }

    @Test
    void eachRequestHasItsOwnBeanOfRequestScopeUntilItEnds() {
        assertThat(get("/basket.bt?item=tea").body()).isEqualTo("tea");
        assertThat(get("/basket.bt?item=cake").body()).isEqualTo("cake");
        application.awaitOutput("put away with \\[tea]");
        application.awaitOutput("put away with \\[cake]");
    }

    @Test
    void aViewSharesABeanOfRequestScopeWithItsController() {
        assertThat(get("/basket").body()).isEqualTo("from the controller,from the view");
        application.awaitOutput("put away with \\[from the controller, from the view]");
    }

    @Test
    void beansFunctionsAndPropertiesAreThereFromStartUpOn() {
        assertThat(get("/offers.bt").body()).isEqualTo("8 0.20 3 5.00 3 EUR");
    }

    @Test
    void theApplicationsDataSourceIsDb() {
        assertThat(get("/total.bt").body()).isEqualTo("20.00");
    }

    @Test
    void aServicesExceptionIsCaughtOrGoesToTheLogAndTheErrorPage() {
        assertThat(get("/cancel.bt").body())
                .isEqualTo(
                        "{\"kind\":\"java\",\"type\":\"java.lang.IllegalStateException\",\"message\":\"order 7 has been shipped\"}");
        for (String path : List.of("/cancel.bt?again=1", "/broken")) {
            Reply reply = getAs("guest", path);
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.body().strip()).isEqualTo("<h1>Sorry: 500</h1>");
        }
        assertThat(application.output()).contains("at example.shop.Orders.cancel(Orders.java:", "(cancel.bt:");
    }

    @Test
    void usersWhoAlternateOnOneWorkerSeeOnlyTheirOwnContext() {
        try (ChildProcess hurried =
                launch("--bt.io.timeout-ms=700", "--bt.io.blocking-workers=1", "--bt.web.startup=")) {
            String address = "http://127.0.0.1:"
                    + hurried.awaitOutput("started on port (\\d+)").group(1);
            for (String user : List.of("boss", "guest", "boss", "guest")) {
                assertThat(answerInTime(address, user, "/context.bt"))
                        .isEqualTo(user + (user.equals("boss") ? " fr " : " de ") + user + "-inc " + user
                                + "-inc traced=true interrupted=false");
                assertThat(getAs(address, user, "/context.bt?call=hang").body())
                        .startsWith("I/O blocking task execution exceeds 700 milliseconds");
            }
            codeThatOutlivesItsRequestCannotReadTheNextOne(hurried, address);
        }
    }

    /** On a busy machine, even a quick page may miss so short a deadline. */
    private static String answerInTime(String address, String user, String path) {
        AtomicReference<String> body = new AtomicReference<>();
        Await.until(
                path + " answers in time",
                () -> !body.updateAndGet(old -> getAs(address, user, path).body())
                        .startsWith("I/O blocking"));
        return body.get();
    }

    private static void codeThatOutlivesItsRequestCannotReadTheNextOne(ChildProcess application, String address) {
        Await.until(
                "a call outstays its deadline",
                () -> getAs(address, "boss", "/context.bt?call=outstay").status() == 500
                        && application.output().contains("Outstaying"));
        assertThat(getAs(address, "guest", "/release").status()).isEqualTo(200);
        assertThat(application.awaitOutput("Late read: (.*)\n").group(1))
                .isEqualTo("The request that this code belongs to is over");
    }

    @Test
    void aWalkOverEveryMemberFindsOnlyData() {
        assertThat(getAs("boss", "/walk.bt").body().lines().distinct())
                .containsExactlyInAnyOrder("id Int", "total Decimal", "name String");
        for (String method : List.of(
                "getClass",
                "class",
                "getTargetSource",
                "targetClass",
                "getAdvisors",
                "getCallbacks",
                "getDecoratedClass")) {
            assertThat(get("/walk.bt?method=" + method).body()).as(method).isEqualTo("[\"Empty\"]");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type",
                "loader",
                "thread",
                "file",
                "application",
                "environment",
                "request",
                "servletContext",
                "session",
                "entityManagers",
                "pool"
            })
    void aCarelessGetterIsAFault(String member) {
        int logged = application.output().length();
        assertThat(get("/walk.bt?member=" + member).status()).isEqualTo(500);
        assertThat(application.output().substring(logged)).contains("scripts cannot have a ");
    }

    @Test
    void actuatorReportsThePoolAndNamesScriptsAndRoutes() {
        assertThat(get("/index.bt?a=1").status()).isEqualTo(200);
        assertThat(get("/routes.bt").body()).isEqualTo("routes.bt");
        assertThat(get("/orders/guest").status()).isEqualTo(200);
        Await.until(
                "the requests are counted",
                () -> Stream.of("\"/index.bt\"", "\"/:name\"", "\"/orders/{user}\"")
                        .allMatch(get("/actuator/metrics/http.server.requests").body()::contains));
        assertThat(get("/actuator/metrics/bt.pool.queue.limit").body()).contains("77.0");
        assertThat(get("/actuator/health").body()).containsPattern("\"bt\":\\{[^]]*\"queueLimit\":77");
    }

    @Test
    void aFormPassesSpringsCsrfCheckWithTheScriptsToken() {
        Client visitor = new Client(base);
        String token = visitor.get("/form.bt").body();
        assertThat(visitor.postForm("/form.bt", "note", "x").status()).isEqualTo(403);
        assertThat(visitor.postForm("/form.bt", "_csrf", token, "note", "茶").body())
                .isEqualTo("saved 茶");
    }

    @Test
    void theApplicationsOwnRoutesAreUntouched() {
        assertThat(get("/ping").body()).contains("\"pong\"");
        assertThat(get("/site.css").body()).contains("teal");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/misplaced.bt",
                "/misplaced.bt/",
                "/misplaced%2Ebt",
                "/_views/items.bt",
                "/_views/orders/list.bt",
                "/views/_forwarded.bt",
                "/bt/index.bt"
            })
    void noSourceIsServed(String path) {
        assertThat(get(path).status()).isBetween(400, 404);
    }

    @Test
    void anEventStreamDelaysNoGracefulStopAndDroppedWorkIsCounted() {
        try (ChildProcess stopping =
                        launch("--spring.lifecycle.timeout-per-shutdown-phase=1h", "--bt.drain.timeout-ms=50");
                RawConnection listener = new RawConnection(Integer.parseInt(
                        stopping.awaitOutput("started on port (\\d+)").group(1)))) {
            assertThat(listener.request("GET", "/news.bt").readHead().status()).isEqualTo(200);
            stopping.stop();
            assertThat(stopping.output()).contains("Graceful shutdown complete", "Tasks and worker jobs: 1.");
        }
    }

    @Test
    void aMisspeltPropertyStopsTheApplication() {
        try (ChildProcess misspelt = launch("--bt.io.timout-ms=1")) {
            assertThat(misspelt.awaitExit()).isNotZero();
            assertThat(misspelt.output()).containsPattern("BT_IO_TIMOUT_MS is not a setting.*BT_IO_TIMEOUT_MS");
        }
    }

    @Test
    void aDatabaseCannotBeMadeInAStaticFolder() {
        Path files = scratch.resolve("files");
        Folders.write(files.resolve("make.bt"), "db.open('sqlite:shop.db').exec('create table a (n)')");
        Folders.write(files.resolve("_startup.bt"), "");
        try (ChildProcess other =
                launch("--bt.web.root=file:" + files, "--spring.web.resources.static-locations=file:" + files + "/")) {
            String address = "http://127.0.0.1:"
                    + other.awaitOutput("started on port (\\d+)").group(1);
            assertThat(getAs(address, "boss", "/make.bt").status()).isEqualTo(500);
            other.awaitOutput("visitors could download a database");
        }
    }
}
