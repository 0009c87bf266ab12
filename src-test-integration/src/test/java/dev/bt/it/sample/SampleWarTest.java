package dev.bt.it.sample;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.FilePayload;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.StockTomcat;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sample's WAR in a browser, under a context path in a stock Tomcat that has a 64 MiB heap and no settings. */
class SampleWarTest {
    private static final String PASSWORD = "正确的马电池订书钉".repeat(4);

    private static StockTomcat tomcat;
    private static String base;

    private SampleTab tab;
    private Page page;

    @BeforeAll
    static void deploy() {
        tomcat = new StockTomcat()
                .environment("CATALINA_OPTS", "-Xmx64m -XX:+ExitOnOutOfMemoryError -XX:TieredStopAtLevel=1")
                .deploy(Checkout.sampleWar(), "some#where.war")
                .start();
        base = tomcat.url("/some/where");
    }

    @AfterAll
    static void stop() {
        try (StockTomcat stopping = tomcat) {
            stopping.process().stop();
            assertThat(stopping.process().output()).doesNotContain("SEVERE", "memory leak");
        }
    }

    @BeforeEach
    void open() {
        tab = new SampleTab(Chromium.newPageWithBackForwardCache(), base);
        page = tab.page;
    }

    @AfterEach
    void close() {
        if (tab != null) {
            tab.close();
            page.context().close();
        }
    }

    private void follow(String link) {
        page.navigate(base + "/");
        click("nav >> text=" + link);
    }

    /** Also waits for the scripts of the page that follows. */
    private void click(String selector) {
        page.click(selector);
        page.waitForLoadState();
    }

    private void enter(String name) {
        page.fill("[name=name]", name);
        page.fill("[name=password]", PASSWORD);
        page.press("[name=password]", "Enter");
        page.waitForLoadState();
    }

    private void join(String name) {
        follow("Notes");
        enter(name);
        assertThat(page.locator("h1")).hasText("Notes of " + name);
    }

    private void addNote(String text) {
        page.fill("textarea", text);
        click("text=Add note");
        assertThat(page.locator(".note > p").first()).hasText(text);
    }

    /** As a hand does it: the second click comes late enough to meet the next page. */
    private void doubleClick(String selector) {
        BoundingBox box = page.locator(selector).boundingBox();
        page.mouse().move(box.x + box.width / 2, box.y + box.height / 2);
        for (int count = 1; count <= 2; count++) {
            page.mouse().down(new Mouse.DownOptions().setClickCount(count));
            page.mouse().up(new Mouse.UpOptions().setClickCount(count));
            page.waitForTimeout(150);
        }
    }

    @Test
    void theHomePageLeadsToItsExampleAndToTheManual() {
        page.navigate(base + "/");
        tab.checkLayout("home");
        page.fill("[name=name]", "<b>Åsa</b>" + "a".repeat(60));
        click("text=Greet me");
        assertThat(page.locator("h1")).containsText("Hello, <b>Åsa</b>");
        tab.checkLayout("hello");

        follow("Manual");
        assertThat(page.locator(".topic")).hasCount(9);
        for (Locator topic : page.locator(".topic").all()) {
            assertThat(Checkout.ROOT.resolve(topic.locator("dd").first().textContent()))
                    .exists();
            assertThat(Checkout.sampleSite().resolve(topic.locator("dd").last().textContent()))
                    .exists();
        }
        tab.checkLayout("manual");
        click(".topic >> text=Templates");
        assertThat(page.locator("h1")).hasText("Templates");
        assertThat(page.locator("pre").first()).containsText("note: 'Tea & <b>jam</b>'");
        assertThat(page.locator("#escaping")).hasText("Escaping");
        tab.checkLayout("chapter");
        click("text=All pages of the manual");
        for (Locator link : page.locator("td a").all()) {
            String address = (String) link.evaluate("link => link.href");
            assertThat(page.request().get(address).status()).as(address).isEqualTo(200);
        }
        click("td >> text=Language");
        assertThat(page.locator("td >> text=a.compare(b)")).hasCount(1);
        assertThat(page.navigate(base + "/manual/docs/nothing.md").status()).isEqualTo(404);

        assertThat(page.navigate(base + "/no/such/page").status()).isEqualTo(404);
        assertThat(page.locator("h1")).hasText("Nothing here");
        tab.checkLayout("missing");
    }

    @Test
    void aNewcomerWritesDownloadsAndEdits() {
        follow("Notes");
        assertThat(page.locator(".storage")).containsText(".data/site.db");
        tab.checkLayout("join");
        join("José");
        assertThat(tomcat.base().resolve("webapps/some#where/.data/site.db")).exists();

        addNote("<script>alert(1)</script> stays text " + "w".repeat(60));
        addNote("Buy tea: 龙井, not too green.\nAnd a second cup.");
        page.setInputFiles("[name=attachment]", new FilePayload("计划 1.txt", "text/plain", "第一".getBytes(UTF_8)));
        addNote("The plan for Monday");
        assertThat(page.locator("time").first()).containsText("GMT+9");
        tab.checkLayout("notes");

        Download download = page.waitForDownload(() -> page.click(".note .file"));
        assertThat(download.suggestedFilename()).isEqualTo("计划 1.txt");
        assertThat(download.path()).hasBinaryContent("第一".getBytes(UTF_8));

        click("text=Edit or delete >> nth=0");
        assertThat(page.locator("textarea")).hasValue("The plan for Monday");
        tab.checkLayout("editor");
        String longest = "a\n".repeat(999) + "ok";
        page.fill("textarea", longest + "!");
        click("button >> text=Save");
        assertThat(page.locator("[role=alert]")).containsText(Pattern.compile("2,?000"));
        assertThat(page.locator("textarea")).isFocused();
        page.keyboard().press("Control+End");
        page.keyboard().press("Backspace");
        click("button >> text=Save");
        assertThat(page.locator(".note > p").first()).hasText(longest);
        assertThat(page.locator(".note .file")).hasCount(1);
    }

    @Test
    void aDoubleClickActsOnce() {
        follow("Notes");
        page.fill("[name=name]", "Hasty");
        page.fill("[name=password]", PASSWORD);
        doubleClick("button");
        assertThat(page.locator("h1")).hasText("Notes of Hasty");
        addNote("Keep me");

        page.fill("textarea", "Delete me");
        doubleClick("text=Add note");
        assertThat(page.locator(".note > p")).hasText(new String[] {"Delete me", "Keep me"});

        click("text=Edit or delete >> nth=0");
        doubleClick("button >> text=Delete");
        assertThat(page.locator(".note > p")).hasText(new String[] {"Keep me"});
        click("text=Undo");
        assertThat(page.locator(".note > p")).hasText(new String[] {"Delete me", "Keep me"});
    }

    @Test
    void aLargeFileIsTurnedDownOnThePage() {
        join("Heavy");
        assertThat(page.locator("#attachment-help")).containsText("up to 1 MB");
        page.setInputFiles("[name=attachment]", new FilePayload("film.mp4", "video/mp4", new byte[20_000_000]));
        assertThat(page.locator("[role=alert]")).containsText("film.mp4 is too large");
        page.setInputFiles("[name=attachment]", new FilePayload("photo.jpg", "image/jpeg", new byte[1024 * 1024]));
        addNote("Just fits");
        assertThat(page.locator(".note .file")).hasText("photo.jpg");
    }

    @Test
    void aLargeFileThatIsSentAnywayGetsAPageOfTheSite() {
        join("Plain");
        // As in a browser without JavaScript.
        page.route(
                "**/forms.js",
                route -> route.fulfill(new Route.FulfillOptions()
                        .setContentType("text/javascript")
                        .setBody("export const isUnsaved = () => false;")));
        page.reload();
        page.setInputFiles("[name=attachment]", new FilePayload("film.mp4", "video/mp4", new byte[20_000_000]));
        page.fill("textarea", "A film");
        page.unrouteAll();
        click("text=Add note");
        assertThat(page.locator(".lead")).containsText("up to 1 MB");
        assertThat(page.locator("nav")).isVisible();
    }

    @Test
    void aTypedNoteOutlivesTheSession() {
        join("Slow");
        page.fill("textarea", "Two lines\nof \"thought\"");
        page.context().clearCookies();
        click("text=Add note");
        assertThat(page.locator("[role=alert]")).containsText("session has ended");
        tab.checkLayout("expired");

        page.context().clearCookies();
        enter("Slow");
        assertThat(page.locator("[role=alert]")).containsText("had expired");
        enter("Slow");
        assertThat(page.locator("textarea")).hasValue("Two lines\nof \"thought\"");
        click("text=Add note");
        assertThat(page.locator(".note > p")).hasText("Two lines of \"thought\"");
    }

    @Test
    void anotherTabFollowsChangesAndTheSignOut() {
        join("Twin");
        try (SampleTab other = new SampleTab(page.context().newPage(), base)) {
            other.page.navigate(base + "/notes/");
            other.page.fill("textarea", "Half a thought");
            addNote("Seen in both");
            assertThat(other.page.locator(".note > p")).hasText("Seen in both");

            click("text=Sign out");
            assertThat(other.page.locator("#signed-out")).isVisible();
            assertThat(other.page.locator(".note")).hasCount(0);
            assertThat(other.page.locator("textarea")).hasValue("Half a thought");
        }
    }

    @Test
    void backShowsNothingPrivateAfterSigningOut() {
        CDPSession devTools = page.context().newCDPSession(page);
        join("Private");
        addNote("My secret");
        click("text=Edit or delete");
        click("text=Back to your notes");
        click("text=Sign out");
        assertThat(page.locator("[role=status]")).hasText("You are signed out.");

        // Through the list, the editor and the list twice more, as far as the form that made the account.
        for (int step = 0; step < 5; step++) {
            goBack(devTools);
            Await.until(
                    "a page shows",
                    () -> valueOf(devTools, "document.body.innerText").contains("Welcome back")
                            || valueOf(devTools, "document.body.innerText").contains("Start your notes"));
            assertThat(valueOf(devTools, "document.body.innerHTML")).doesNotContain("My secret");
        }
    }

    @Test
    void theDashboardComesBackToLifeFromTheBackForwardCache() {
        CDPSession devTools = page.context().newCDPSession(page);
        follow("Dashboard");
        assertThat(page.locator("#connection")).hasText("live");
        page.evaluate("window.kept = 'yes'");
        click("nav >> text=Manual");
        goBack(devTools);
        Await.until(
                "it is live again",
                () -> valueOf(devTools, "document.querySelector('#connection').textContent")
                        .equals("live"));
        assertThat(valueOf(devTools, "window.kept")).isEqualTo("yes");
    }

    private static void goBack(CDPSession devTools) {
        valueOf(devTools, "window.left = 'yes'; setTimeout(() => history.back())");
        Await.until(
                "the page is left",
                () -> valueOf(devTools, "window.left ?? 'no'").equals("no"));
    }

    /** Playwright loses track of a page that comes out of the cache. Between two pages this gives "". */
    private static String valueOf(CDPSession devTools, String expression) {
        JsonObject call = new JsonObject();
        call.addProperty("expression", expression);
        try {
            JsonObject result = devTools.send("Runtime.evaluate", call).getAsJsonObject("result");
            return result.has("value") ? result.get("value").getAsString() : "";
        } catch (PlaywrightException betweenPages) {
            return "";
        }
    }

    @Test
    void theDashboardDrawsLatencyOnlyWhileThereAreRequests() {
        follow("Dashboard");
        assertThat(page.locator("#connection")).hasText("live");
        page.press("#load", "Enter");
        assertThat(page.locator("[data-figure=waiting]")).hasText(Pattern.compile("[1-9]"));
        assertThat(page.locator("#load")).hasAttribute("aria-disabled", "false");
        assertThat(page.locator("#load")).isFocused();
        Await.until("the line has left the right edge", () -> (Boolean) page.evaluate("""
                [...document.querySelectorAll('polyline.median')].at(-1)?.getAttribute('points')
                    .split(' ').every(point => parseFloat(point) < 460) ?? false"""));
        tab.checkLayout("dashboard");
    }

    @Test
    void theDashboardReconnectsAfterABadGatewayAndAFreeze() {
        AtomicInteger attempts = new AtomicInteger();
        page.route("**/dashboard/events", route -> {
            if (attempts.incrementAndGet() == 1) {
                route.fulfill(new Route.FulfillOptions().setStatus(502));
            } else {
                route.resume();
            }
        });
        follow("Dashboard");
        assertThat(page.locator("#connection")).hasText("live");
        assertThat(attempts).hasValueGreaterThan(1);

        signalTomcat("-STOP");
        try {
            assertThat(page.locator("#connection")).hasText("reconnecting");
            assertThat(page.locator("[data-figure=completed]")).hasText("–");
            assertThat(page.locator("polyline")).hasCount(0);
        } finally {
            signalTomcat("-CONT");
        }
        assertThat(page.locator("#connection")).hasText("live");
    }

    private static void signalTomcat(String signal) {
        String command = "kill " + signal + " " + tomcat.process().pid();
        try (ChildProcess kill = new ChildProcess(new ProcessBuilder("sh", "-c", command))) {
            assertThat(kill.awaitExit()).isZero();
        }
    }
}
