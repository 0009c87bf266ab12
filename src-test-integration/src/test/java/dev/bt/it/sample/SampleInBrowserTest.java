package dev.bt.it.sample;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sample under a context path. With {@code -Dscreenshots=FOLDER} it leaves a picture of each page there. */
class SampleInBrowserTest {
    private static final int DEADLINE_MS = 3000;
    private static final int DESKTOP = 1280;
    private static final int PHONE = 375;

    private static Site site;

    private final List<String> problems = new ArrayList<>();
    private Page page;

    @BeforeAll
    static void start() {
        PlaywrightAssertions.setDefaultAssertionTimeout((double) Await.PATIENCE.toMillis());
        site = new Webapp()
                .copyOf(Checkout.sampleSite())
                .contextPath("/some/where")
                .setting("BT_WEB_SITE", "on")
                .setting("BT_IO_TIMEOUT_MS", DEADLINE_MS)
                .setting("BT_IO_BLOCKING_WORKERS", 3)
                .start();
        // On a busy machine, loading the engine may take the first requests past so short a deadline.
        for (String path : List.of("/", "/tour/", "/notes/login.bt", "/dashboard/")) {
            Await.until(path + " is warm", () -> site.get(path).status() == 200);
        }
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @BeforeEach
    void open() {
        page = Chromium.newPage();
        page.onPageError(problems::add);
        page.onResponse(response -> {
            if (!response.url().startsWith(site.url("/")) || response.status() == 404) {
                problems.add(response.status() + " " + response.url());
            }
        });
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                problems.add(message.text());
            }
        });
    }

    @AfterEach
    void close() {
        if (page != null) {
            page.close();
        }
        assertThat(problems).isEmpty();
    }

    private void checkLayout(String name) {
        for (int width : new int[] {PHONE, DESKTOP}) {
            page.setViewportSize(width, 740);
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as("the width of %s", name)
                    .isEqualTo(width);
            String folder = System.getProperty("screenshots");
            if (folder != null) {
                page.screenshot(new Page.ScreenshotOptions()
                        .setFullPage(true)
                        .setPath(Path.of(folder, name + "-" + width + ".png")));
            }
        }
    }

    private void follow(String link) {
        page.navigate(site.url("/"));
        page.click("nav >> text=" + link);
        page.waitForLoadState();
    }

    @Test
    void theHomePageGreetsWithText() {
        page.navigate(site.url("/"));
        checkLayout("home");
        page.fill("[name=name]", "<b>Åsa</b>");
        page.click("text=Greet me");
        assertThat(page.locator(".eyebrow")).hasText("Hello, <b>Åsa</b>");
    }

    @Test
    void eachButtonOfTheTourShowsWhatItsLabelPromises() {
        follow("Tour");
        List<Locator> demos = page.locator(".demo").all();
        assertThat(demos).hasSize(8);
        demos.forEach(demo -> demo.locator("button").click());
        for (Locator demo : demos) {
            String outcome = switch (demo.locator(".tag").textContent()) {
                case "allowed" -> "^200 ";
                case "rejected" -> "^500 .*not allowed in a web request";
                default -> "^500 .*exceeds " + DEADLINE_MS + " milliseconds";
            };
            assertThat(demo.locator("output")).not().isEmpty();
            assertThat(demo.locator("output").textContent()).containsPattern(outcome);
        }
        checkLayout("tour");
    }

    @Test
    void aVisitorRegistersWritesDownloadsDeletesAndSignsOut() {
        follow("Notes");
        assertThat(page.locator(".notice")).containsText("memory only");
        checkLayout("login");
        page.fill("[name=name]", "Ada");
        page.fill("[name=password]", "correct horse");
        page.click("text=Create account");

        addNote("<script>alert(1)</script> stays text");
        addNote("Buy tea: 龙井, not too green.\nAnd a second cup.");
        page.setInputFiles("[name=attachment]", new FilePayload("计划 1.txt", "text/plain", "第一".getBytes(UTF_8)));
        addNote("The plan for Monday");
        checkLayout("notes");

        Download download = page.waitForDownload(() -> page.click(".note .file"));
        assertThat(download.suggestedFilename()).isEqualTo("计划 1.txt");
        assertThat(download.path()).hasBinaryContent("第一".getBytes(UTF_8));

        page.locator("text=Delete").first().click();
        assertThat(page.locator(".note")).hasCount(2);

        page.click("text=Sign out");
        page.fill("[name=name]", "ada");
        page.fill("[name=password]", "wrong horse");
        page.click("button >> text=Sign in");
        assertThat(page.locator("[role=alert]")).containsText("wrong");
        page.fill("[name=password]", "correct horse");
        page.click("button >> text=Sign in");
        assertThat(page.locator(".note")).hasCount(2);
    }

    private void addNote(String text) {
        page.fill("textarea", text);
        page.click("text=Add note");
        assertThat(page.locator(".note > p").first()).hasText(text);
    }

    @Test
    void theDashboardFollowsTheLoad() {
        follow("Dashboard");
        assertThat(page.locator("#connection")).hasText("live");
        page.click("#load");
        assertThat(page.locator("#queued")).hasText(Pattern.compile("[1-9]"));
        assertThat(page.locator("#load")).isEnabled();
        assertThat(page.locator("#running")).hasText("0");
        assertThat(page.locator("#latency polyline").first().getAttribute("points"))
                .matches("[\\d., ]+");
        checkLayout("dashboard");
    }
}
