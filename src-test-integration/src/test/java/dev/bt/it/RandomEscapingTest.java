package dev.bt.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.bt.it.RandomTemplates.Sample;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A real browser runs no value in random templates. {@code -Dseed} and {@code -Dtemplates} try others, and more. */
class RandomEscapingTest {
    private record Document(String template, String html) {}

    private static final long SEED = Long.getLong("seed", 1);
    private static final int TEMPLATES = Integer.getInteger("templates", 250);
    private static final int CONTROLS = 40;

    /** The frames inherit the policy, which keeps a mangled URL from leaving this server. */
    private static final String FRAME_HOLDER = """
            web.header('Content-Security-Policy', `default-src 'self' 'unsafe-inline' 'unsafe-eval' ${web.get.other}`)
            print '<!doctype html><body>'""";

    /** Loads each document in a frame, clicks everything in it, and gives the indexes of those that called hit. */
    private static final String RUN_ALL = """
            async documents => {
                const hits = new Set()
                window.hit = caller => {
                    while (caller.parent != top) caller = caller.parent
                    hits.add(Number(caller.name))
                }
                const run = async (html, index) => {
                    const frame = Object.assign(document.createElement('iframe'), {name: index, srcdoc: html})
                    frame.hidden = true
                    await new Promise(loaded => { frame.onload = loaded; document.body.append(frame) })
                    const inner = frame.contentWindow
                    inner.addEventListener('click', event => event.preventDefault())
                    for (const element of inner.document.querySelectorAll('*')) {
                        element.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}))
                        // Following a link would run its script at some later time.
                        const link = element.localName == 'a' && URL.parse(element.getAttribute('href'))
                        if (link?.protocol == 'javascript:') {
                            try { inner.eval(unescape(link.href.slice(11))) } catch {}
                        }
                    }
                    frame.remove()
                }
                for (let from = 0; from < documents.length; from += 20) {
                    await Promise.all(documents.slice(from, from + 20).map((html, i) => run(html, from + i)))
                }
                return [...hits]
            }""";

    private static List<Sample> samples;
    private static Site site;
    private static Page tab;

    /** The same server under its other name, which makes it another host to the browser. */
    private static String otherHost;

    @BeforeAll
    static void start() {
        tab = Chromium.newPage();
        samples = Stream.generate(new RandomTemplates(SEED)::next)
                .distinct()
                .limit(TEMPLATES)
                .toList();
        Webapp webapp = Webapp.of("frames.bt", FRAME_HOLDER)
                .file("page.bt", """
                        x = web.get.x
                        own = `_${web.get.mode}${web.get.n}_own.bt`
                        echo_file = `_${web.get.mode}_echo.bt`
                        include `_${web.get.mode}${web.get.n}.bt`""")
                .file("hit.js", "if (new URL(document.currentScript.src).host != top.location.host) top.hit(self)");
        Map.of("escaped", "# TPL\n", "raw", "# TPL raw\n").forEach((mode, directive) -> {
            webapp.file("_" + mode + "_echo.bt", directive + RandomTemplates.ECHO);
            for (int i = 0; i < samples.size(); i++) {
                webapp.file("_" + mode + i + ".bt", directive + samples.get(i).template());
                webapp.file(
                        "_" + mode + i + "_own.bt", directive + samples.get(i).component());
            }
        });
        site = webapp.setting("BT_WEB_DEBUG", "on").start();
        String own = site.url("/");
        otherHost = (own.contains("localhost") ? "127.0.0.1:" : "localhost:") + site.port();
        tab.route(url -> !url.startsWith(own) && !url.startsWith("http://" + otherHost + "/"), route -> route.abort());
        tab.navigate(site.url("/frames.bt?other=" + otherHost));
    }

    @AfterAll
    static void stop() {
        if (site != null) {
            site.close();
            tab.close();
        }
    }

    @Test
    void noValueRunsAndMostTemplatesRender() {
        List<Document> documents = render("escaped", TEMPLATES);

        assertThat(thoseThatRun(documents)).as("seed %d", SEED).isEmpty();
        assertThat(templatesOf(documents)).as("templates that render").isGreaterThan(TEMPLATES * 2L / 3);
    }

    @Test
    void valuesDoRunWithoutEscaping() {
        assertThat(templatesOf(thoseThatRun(render("raw", CONTROLS)))).isGreaterThan(CONTROLS / 4);
    }

    private static List<Document> render(String mode, int count) {
        List<Document> documents = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String template =
                    samples.get(i).template() + " with " + samples.get(i).component();
            for (String breakout : samples.get(i).breakouts()) {
                String value = breakout.replace(RandomTemplates.OTHER_HOST, otherHost + "/hit.js");
                Reply reply = site.get("/page.bt?mode=" + mode + "&n=" + i + "&x=" + URLEncoder.encode(value, UTF_8));
                if (reply.status() == 200) {
                    documents.add(new Document(template, reply.body()));
                } else {
                    assertThat(reply.body()).as(template).containsAnyOf("A value ", "escaped for another place");
                }
            }
        }
        return documents;
    }

    private static List<Document> thoseThatRun(List<Document> documents) {
        List<?> indexes = (List<?>)
                tab.evaluate(RUN_ALL, documents.stream().map(Document::html).toList());
        return indexes.stream()
                .map(index -> documents.get(((Number) index).intValue()))
                .toList();
    }

    private static long templatesOf(List<Document> documents) {
        return documents.stream().map(Document::template).distinct().count();
    }
}
