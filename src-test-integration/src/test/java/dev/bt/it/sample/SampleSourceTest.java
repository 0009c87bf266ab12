package dev.bt.it.sample;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.Served;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample's folder under the {@code bt} command. */
class SampleSourceTest {
    private static final int DEADLINE_MS = 3000;

    @Test
    void itsOwnTestsPass() {
        try (ChildProcess bt = ChildProcess.bt(Checkout.sampleSite(), "test")) {
            assertThat(bt.awaitExit()).as(bt.output()).isZero();
            assertThat(bt.output()).doesNotContain("SEVERE");
        }
    }

    @Test
    void theStrictCheckFindsNothing() {
        try (ChildProcess bt = ChildProcess.bt(Checkout.sampleSite(), "check", "--strict", ".")) {
            assertThat(bt.awaitExit()).as(bt.output()).isZero();
        }
    }

    @Test
    void eachButtonOfTheTourShowsWhatItsLabelPromises(@TempDir Path data) {
        try (Served site = Served.start(
                        Checkout.sampleSite(), "-DBT_DATA_DIR=" + data, "-DBT_IO_TIMEOUT_MS=" + DEADLINE_MS);
                SampleTab tab = new SampleTab(Chromium.newPage(), site.url())) {
            // On a busy machine, loading the engine may take the first requests past so short a deadline.
            Await.until("the tour is warm", () -> site.get("/tour/").status() == 200);
            tab.page.navigate(site.url() + "/tour");
            List<Locator> demos = tab.page.locator(".demo").all();
            assertThat(demos).hasSize(8);
            for (Locator demo : demos) {
                String outcome = switch (demo.locator(".tag").textContent()) {
                    case "allowed" -> "^200 ";
                    case "rejected" -> "^500 .*not allowed in a web request";
                    default -> "^500 .*exceeds " + DEADLINE_MS + " milliseconds";
                };
                demo.locator("button").press("Enter");
                assertThat(demo.locator("output")).not().isEmpty();
                assertThat(demo.locator("output").textContent()).containsPattern(outcome);
                assertThat(demo.locator("button")).isFocused();
            }
            tab.checkLayout("tour");
        }
    }
}
