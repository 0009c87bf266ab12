package dev.bt.it.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An executable jar with Spring Security, whose scripts are inside it. */
class SpringBootTest {
    @TempDir
    static Path scratch;

    private static ChildProcess application;
    private static String base;

    @BeforeAll
    static void start() {
        application = launch("--BT_IO_BLOCKING_QUEUE=77");
        base = "http://127.0.0.1:"
                + application.awaitOutput("started on port (\\d+)").group(1);
    }

    @AfterAll
    static void stop() {
        application.close();
    }

    private static ChildProcess launch(String... arguments) {
        ProcessBuilder command = ChildProcess.javaJar(
                Checkout.built("src-test-integration/spring-boot-host/target/spring-boot-host.jar"),
                "--server.address=127.0.0.1",
                "--server.port=0");
        command.command().addAll(List.of(arguments));
        command.environment().put("BT_OF_ANOTHER_PROGRAM", "1");
        command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + scratch);
        return new ChildProcess(command.directory(scratch.toFile()));
    }

    private static Reply get(String path) {
        return new Client(base).get(path);
    }

    private static Reply getAs(String user, String path) {
        return new Client(base)
                .request("GET", path)
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8)))
                .send();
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
    void aControllerForwardsToAViewWithItsModel() {
        Reply reply = get("/items");
        assertThat(reply.body().strip()).isEqualTo("<ul><li>&lt;Tea&gt;: 3</li><li>茶壶: 25</li></ul>");
        assertThat(reply.header("X-Frame-Options")).isEqualTo("DENY");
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
    @ValueSource(strings = {"/misplaced.bt", "/misplaced.bt/", "/misplaced%2Ebt", "/views/_items.bt", "/bt/index.bt"})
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
}
