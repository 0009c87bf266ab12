package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the log and the debug page say of a failure, and what they keep to themselves. */
class DiagnosticsTest {
    private static final Sites SITES = new Sites(Webapp.of("view.bt", "# TPL\n<p>")
            .file("view.html", "# TPL\n<p>")
            .setting("BT_WEB_SITE", "on")
            .setting("BT_WEB_DEBUG", "on"));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void theDeadlinesAnswerHasTheIdUnderWhichTheLogNamesThePlace(Container container) {
        for (boolean debugs : List.of(false, true)) {
            try (CapturedLog log = new CapturedLog();
                    Site site = Webapp.of("slow.bt", "echo('begun')\nwhile true { sleep(1) }")
                            .setting("BT_IO_TIMEOUT_MS", 300)
                            .setting("BT_WEB_DEBUG", debugs ? "on" : "off")
                            .start(container)) {
                // On a busy machine the time may be up before the script has reached its loop.
                Await.until("an answer from within the loop", () -> {
                    String body = site.get("/slow.bt").body();
                    assertThat(body)
                            .startsWith("I/O blocking task execution exceeds 300 milliseconds\n")
                            .containsPattern("\nError id: \\w{12}\n$");
                    String entry = "Error " + body.substring(body.length() - 13).strip() + " in GET /slow.bt: ";
                    log.await(entry);
                    assertThat(log.text()).containsOnlyOnce(entry);
                    return log.text().contains(entry + "slow.bt:2:") && body.contains("slow.bt:2:") == debugs;
                });
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aTemplateThatIsAskedForAsAPageSaysSo(Container container) {
        Site site = SITES.on(container);
        site.write("turned.bt", "1");
        assertThat(site.get("/turned.bt").body()).isEqualTo("1");
        site.write("turned.bt", "# TPL\n<p>");
        for (String path : List.of("/view.bt", "/view.html", "/turned.bt")) {
            Reply reply = site.get(path);
            assertThat(reply.status()).isEqualTo(404);
            assertThat(reply.body()).contains(path, "is a template", "include it");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aRethrowKeepsTheFirstPlace(Container container) {
        Site site = SITES.on(container);
        for (String first : List.of("throw 'no'", "throw 7", "throw {code: 1}", "fs('absent').read()")) {
            String script = "fn save() {\n" + first + "\n}\ntry { try { save() } catch e { throw e } } catch e {\n"
                    + "try { throw 'other' } catch ignored {}\nthrow e }";
            assertThat(Sites.run(site, script).body())
                    .as(first)
                    .containsPattern("^case\\w+\\.bt:2:")
                    .contains(".bt:6:1");
        }
        assertThat(Sites.run(site, "fn pass(p) { throw p }\ntry {\nthrow [1]\n} catch e { pass(e) }")
                        .body())
                .containsPattern("^case\\w+\\.bt:3:");
        assertThat(Sites.run(site, "try { throw 'no' } catch e {}\nthrow 'no'").body())
                .doesNotContain(".bt:1:");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void passwordsInUrlsAreMasked(Container container) {
        Site site = SITES.on(container);
        String url = "'mysql://shop:hunter2@db/shop'";
        for (String script : List.of(
                "u = " + url + " + absent()",
                "u = " + url + "\nabsent()",
                "u = " + url + " )",
                "throw " + url,
                "throw 'x'.repeat(1980) + " + url,
                "echo(" + url + ")\nlog.warn(" + url + ")\nassert(false, " + url + ")")) {
            try (CapturedLog log = new CapturedLog()) {
                String page = Sites.page(site, script);
                String html = site.client()
                        .request("GET", page)
                        .header("Accept", "text/html")
                        .send()
                        .body();
                assertThat(html).contains("shop:***@db");
                assertThat(html + site.get(page).body() + log.text()).as(script).doesNotContain("hunt");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aVisitorsTextCannotBeginALineOfTheLog(Container container) {
        Site site = SITES.on(container);
        for (String script : List.of("echo(web.get.t)", "throw web.get.t", "assert(false, web.get.t)")) {
            try (CapturedLog log = new CapturedLog()) {
                site.get(Sites.page(site, script) + "?t=a%0AFORGED%0DFORGED%E2%80%A8FORGED%1B");
                assertThat(log.text())
                        .as(script)
                        .containsPattern("a(\n +FORGED){3}")
                        .doesNotContain("\33");
            }
        }
    }
}
