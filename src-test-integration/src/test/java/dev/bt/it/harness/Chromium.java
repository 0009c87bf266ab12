package dev.bt.it.harness;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** The machine's own Chromium, headless and shared by all tests. Without one, the test that asks is skipped. */
public final class Chromium {
    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");
    private static final List<String> STAY_OFFLINE = List.of(
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");

    private static @Nullable Playwright playwright;
    private static @Nullable Browser browser;
    private static @Nullable Browser cachingBrowser;

    private Chromium() {}

    /** A desktop-sized tab with cookies of its own. The caller closes it. */
    public static Page newPage() {
        Page page = browser().newPage(new Browser.NewPageOptions().setViewportSize(1280, 800));
        page.setDefaultTimeout((double) Await.PATIENCE.toMillis());
        return page;
    }

    /**
     * A tab in Tokyo's time zone, with the cache that people's browsers have and Playwright turns off. The caller closes
     * its context, which may open more tabs.
     */
    public static synchronized Page newPageWithBackForwardCache() {
        if (cachingBrowser == null) {
            cachingBrowser = launch(List.of("--disable-back-forward-cache"));
        }
        BrowserContext context = cachingBrowser.newContext(new Browser.NewContextOptions()
                .setViewportSize(1280, 800)
                .setLocale("en-US")
                .setTimezoneId("Asia/Tokyo"));
        context.setDefaultTimeout((double) Await.PATIENCE.toMillis());
        return context.newPage();
    }

    private static synchronized Browser browser() {
        if (browser == null) {
            browser = launch(List.of());
        }
        return browser;
    }

    private static synchronized Browser launch(List<String> omittedArguments) {
        Optional<Path> program = findOnPath();
        Assumptions.assumeTrue(program.isPresent(), "No chromium on the PATH");
        if (playwright == null) {
            // Its driver ends with this JVM, when its standard input closes, and takes the browsers along.
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        }
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program.orElseThrow())
                        .setIgnoreDefaultArgs(omittedArguments)
                        .setArgs(STAY_OFFLINE));
    }

    private static Optional<Path> findOnPath() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> NAMES.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
