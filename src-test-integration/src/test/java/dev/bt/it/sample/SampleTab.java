package dev.bt.it.sample;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.bt.it.harness.Await;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A tab on the sample, which fails at its close if a script broke or a part of a page was missing. */
final class SampleTab implements AutoCloseable {
    private static final int[] WIDTHS = {320, 1280};

    final Page page;
    private final List<String> problems = new ArrayList<>();

    SampleTab(Page page, String base) {
        PlaywrightAssertions.setDefaultAssertionTimeout((double) Await.PATIENCE.toMillis());
        this.page = page;
        page.onPageError(problems::add);
        page.onResponse(response -> {
            boolean isMissingPart =
                    response.status() == 404 && !response.request().isNavigationRequest();
            if (isMissingPart || !response.url().startsWith(base + "/")) {
                problems.add(response.status() + " " + response.url());
            }
        });
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                problems.add(message.text());
            }
        });
    }

    /** With {@code -Dscreenshots=FOLDER} it also leaves pictures there. */
    void checkLayout(String name) {
        page.waitForLoadState();
        for (int width : WIDTHS) {
            page.setViewportSize(width, 740);
            String folder = System.getProperty("screenshots");
            if (folder != null) {
                page.screenshot(new Page.ScreenshotOptions()
                        .setFullPage(true)
                        .setPath(Path.of(folder, name + "-" + width + ".png")));
            }
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as("the width of %s", name)
                    .isEqualTo(width);
        }
    }

    @Override
    public void close() {
        page.close();
        assertThat(problems).isEmpty();
    }
}
