package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Figures;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;

class OperationsTest {
    private static final Figures FIGURES = new Figures("/ops");

    @Test
    void jmxAndTheSlowLogShowWhereAScriptIs() {
        Webapp webapp = Webapp.of("wait.bt", "fn wait() {\n    while !fs('open').is_exists() { sleep(2) }\n}\nwait()")
                .contextPath("/ops")
                .setting("BT_IO_BLOCKING_WORKERS", 1)
                .setting("BT_IO_TIMEOUT_MS", 600_000)
                .setting("BT_WEB_SLOW_MS", 300);
        try (CapturedLog log = new CapturedLog();
                Site site = webapp.start()) {
            Path open = site.write("open", "");
            assertThat(site.get("/wait.bt").status()).isEqualTo(200);
            Folders.delete(open);
            CompletableFuture<Reply> waiting =
                    site.client().request("GET", "/wait.bt?password=SECRET").sendAsync();
            Await.until(
                    "the script's line",
                    () -> Arrays.toString((String[]) FIGURES.get("RunningScripts"))
                            .matches("\\[GET /ops/wait.bt for \\d+ ms at wait \\(/?wait.bt:2:\\d+\\)]"));
            log.await("wait.bt:4:");
            assertThat(log.text())
                    .contains("Slow request: GET /ops/wait.bt has taken")
                    .doesNotContain("SECRET");
            site.write("open", "");
            waiting.join();
            assertThat(FIGURES.count("Completed")).isEqualTo(2);
            assertThat(FIGURES.count("Workers")).isEqualTo(1);
            assertThat(FIGURES.count("QueueLimit")).isEqualTo(256);
            assertThat(FIGURES.count("TimeoutMillis")).isEqualTo(600_000);
            assertThat((Double) row("Latency", "max_ms")).isGreaterThanOrEqualTo(300);
            assertThat(row("Cache", "compiled_file_entries")).isEqualTo(1L);
        }
    }

    private static Object row(String table, String key) {
        return ((TabularData) FIGURES.get(table)).get(new Object[] {key}).get("value");
    }

    @Test
    void startUpLogsTheSettingsWithoutSecretsAndEchoReachesTheLog() {
        Webapp webapp = Webapp.of("echo.bt", "echo '你好 log'")
                .setting("BT_IO_TIMEOUT_MS", 61_000)
                .setting("BT_MYSQL_URL", "mysql://user:SECRET@127.0.0.1/shop");
        try (CapturedLog log = new CapturedLog();
                Site site = webapp.start()) {
            site.get("/echo.bt");
            assertThat(log.text())
                    .contains("BT serves / with BT_IO_TIMEOUT_MS=61000", "BT_MYSQL_URL=(hidden)", "你好 log")
                    .doesNotContain("SECRET");
        }
    }

    @Test
    void theStartupScriptRunsOnceBeforeTheFirstRequestAndItsTimersGoOn() {
        Webapp webapp = Webapp.of(
                        "_start.bt",
                        "rpc(defworker('_counter.bt'), 'next')\nset_timeout(fn() { fs('timer').write('') }, 1)")
                .file("_counter.bt", "n = 0\npub fn next() { n += 1 }")
                .file("count.bt", "rpc(defworker('_counter.bt'), 'next')")
                .setting("BT_WEB_STARTUP", "_start.bt");
        try (Site site = webapp.start()) {
            assertThat(site.get("/count.bt").body()).isEqualTo("2");
            Await.until("the timer", () -> Files.exists(site.root().resolve("timer")));
        }
    }

    @Test
    void aShortDeadlineLetsNoRequestInAheadOfTheStartupScript() {
        Webapp webapp = Webapp.of("_start.bt", "sleep(500)\nfs('ready').write('')")
                .setting("BT_WEB_STARTUP", "_start.bt")
                .setting("BT_IO_TIMEOUT_MS", 1);
        try (Site site = webapp.start()) {
            assertThat(site.root().resolve("ready")).exists();
        }
    }

    @Test
    void aFailingStartupScriptStopsTheDeployment() {
        Webapp webapp = Webapp.of("_start.bt", "throw 'no database'")
                .contextPath("/ops")
                .setting("BT_WEB_STARTUP", "_start.bt");
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(webapp::start).isInstanceOf(IllegalStateException.class);
            assertThat(log.text()).contains("BT_WEB_STARTUP failed", "no database");
        }
        assertThat(FIGURES.isRegistered()).isFalse();
    }
}
