package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Reply;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bt serve --dev} and a browser. */
class LiveReloadTest {
    @TempDir
    static Path site;

    private static ChildProcess server;
    private static String url;

    @BeforeAll
    static void serve() {
        server = new ChildProcess(ChildProcess.btMain(
                List.of("-XX:TieredStopAtLevel=1"), "serve", site.toString(), "--dev", "--port", "0"));
        url = server.awaitOutput("at (http:\\S+)/\n").group(1);
    }

    @AfterAll
    static void stop() {
        server.stop();
        server.close();
    }

    private static void write(String name, String text) {
        Folders.write(site.resolve(name), text);
    }

    private static Reply open(String method, String path) {
        return new Client(url)
                .request(method, path)
                .header("Accept", "text/html")
                .send();
    }

    @Test
    void aPageFollowsEditsToItsScriptAndStylesAndThroughAFailure() {
        String head = "print '<!doctype html><link rel=stylesheet href=a.css>'\n";
        write("a.css", "h1 { width: 10px }");
        // A browser keeps a file for a tenth of its age, unless it is told otherwise.
        assertThat(site.resolve("a.css").toFile().setLastModified(0)).isTrue();
        write("a.bt", head + "print '<h1>One</h1>'");
        try (Page page = Chromium.newPage()) {
            page.navigate(url + "/a.bt");
            write("a.bt", head + "print 1 / 0");
            page.locator("h1:has-text('division by zero')").waitFor();
            write("a.bt", head + "print '<h1>Two</h1>'");
            page.locator("h1:has-text('Two')").waitFor();
            write("a.css", "h1 { width: 200px }");
            page.waitForFunction("document.querySelector('h1')?.offsetWidth === 200");

            write("b.html", "<h1>Three</h1>");
            page.navigate(url + "/b.html");
            write("b.html", "<h1>Four</h1>");
            page.locator("h1:has-text('Four')").waitFor();
        }
    }

    @Test
    void onlyPagesThatABrowserOpensGetTheScript() {
        write("large.bt", "print 'é'.repeat(3000000)");
        write("small.bt", "print 'x'");
        write("data.bt", "print [1]");
        write("saved.bt", "web.download('a.html')\nprint 'x'");
        String large = open("GET", "/large.bt").body();
        assertThat(large.indexOf("<script")).isEqualTo(3_000_000);
        assertThat(large.substring(3_000_000)).endsWith("</script>\n");
        assertThat(open("POST", "/small.bt").body()).isEqualTo("x");
        assertThat(new Client(url).get("/small.bt").body()).isEqualTo("x");
        assertThat(open("GET", "/data.bt").body()).isEqualTo("[1]");
        assertThat(open("GET", "/saved.bt").body()).isEqualTo("x");
    }

    @Test
    void whatTheSiteWritesItselfCausesNoReload() {
        write("counter.bt", "fs('visits.txt').write(crypto.uuid())\nprint 'x'");
        String page = open("GET", "/counter.bt").body();
        write(".data/site.db", "x");
        write("own.db-wal", "x");
        assertThat(page)
                .contains("version=" + new Client(url).get("/.bt/version").body() + "\"");
    }
}
