package dev.bt.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A real browser judges whether a visitor's text can become script, in each place that a template can put it. */
class BrowserEscapingTest {
    /** @param breakout text that runs as script in this place if it is not escaped */
    record Spot(String template, String breakout) {}

    private static final String TAG = "<img src=x onerror=top.hit()>";
    private static final String LINK = "javascript:void top.hit()";

    /** Where a template calls {@code keep}, the browser must also receive each text unchanged. */
    private static final List<Spot> SPOTS = List.of(
            new Spot("<p>${x}</p><script>keep(last().textContent)</script>", TAG),
            new Spot("<!-- ${x} -->", "-->" + TAG),
            new Spot("<textarea>${x}</textarea><script>keep(last().value)</script>", "</textarea>" + TAG),
            new Spot("<title>${x}</title>", "</title>" + TAG),
            new Spot("<p title=\"${x}\"></p><script>keep(last().title)</script>", "\" onclick=\"top.hit()"),
            new Spot("<p title='${x}'></p>", "' onclick='top.hit()"),
            new Spot("<p title=${x} id=a></p><script>keep(last().title)</script>", "a onclick=top.hit()"),
            new Spot("<p title=${''} lang=\"${x}\"></p>", "b onclick=top.hit() c"),
            new Spot("<a href=\"${x}\">a</a>", " JaVa\tScript:void top.hit()"),
            new Spot("<a href=\"${x}\">a</a>", "java&#115;cript&colon;void top.hit()"),
            new Spot("<a href=\"${x.slice(0, 4)}${x.slice(4)}\">a</a>", LINK),
            new Spot("<a href=\"${x}:void top.hit()\">a</a>", "javascript"),
            new Spot(
                    "<a href=\"/?q=${x}\">a</a><script>keep(new URL(last().href).searchParams.get('q'))</script>",
                    "\">" + TAG),
            new Spot("<a href=\"javascript:void keep('${x}')\">a</a>", "%27,top.hit(),%27"),
            new Spot("<svg><a xlink:href=\"${x}\"><text>a</text></a></svg>", LINK),
            new Spot("<iframe src=\"${x}\"></iframe>", LINK),
            new Spot("<iframe srcdoc=\"<p>${x}</p>\"></iframe>", "&lt;script&gt;top.hit()&lt;/script&gt;"),
            new Spot("<script>keep(${x})</script>", "top.hit()"),
            new Spot("<script>keep(${json(x)})</script>", "</script>" + TAG),
            new Spot("<script>keep('${x}')</script>", "',top.hit(),'"),
            new Spot("<script>/* \" */ keep(\"${x}\")</script>", "\",top.hit(),\""),
            new Spot("<script>keep(`${x}`)</script>", "${top.hit()}"),
            new Spot("<script>keep('${x}', '${x}')</script>", ",top.hit())//\\"),
            new Spot("<script>if (1) /'/.test(''); keep(${x})</script>", "top.hit()"),
            new Spot("<script>/${x}/</script>", "a/,top.hit(),/a"),
            new Spot("<script>// ${x}\n</script>", "a\ntop.hit()"),
            new Spot("<script>/* ${x} */</script>", "*/top.hit()/*"),
            new Spot("<svg><script>keep('${x}')</script></svg>", "&#39;,top.hit(),&#39;"),
            new Spot("<p onclick=\"keep(${x})\"></p>", "top.hit()"),
            new Spot("<p onclick=\"keep('&${x}'.slice(1))\"></p>", "#39;,top.hit(),'"),
            new Spot("<p onclick=keep('${x}')></p>", "',top.hit(),'"),
            new Spot("${ print '<p onclick=\"keep(' + x + ')\">' + x + '</p>' }$", "top.hit()"));

    private static final String PAGE = """
            print `<!doctype html><script>
                hits = 0; kept = []; done = false
                hit = () => { hits++ }
                keep = text => { kept.push(text) }
                last = () => document.currentScript.previousElementSibling
            </script><body>`
            for x in web.get_all('x') { include '_' + web.get.mode + web.get.spot + '.bt' }""";

    /** Clicks everything, following only links that run script. Those run in order, so a last one marks the end. */
    private static final String CLICK_ALL = """
            () => {
                document.body.insertAdjacentHTML('beforeend', '<a href="javascript:void(done = true)"></a>')
                addEventListener('click', event => {
                    const href = event.target.href?.baseVal ?? event.target.href ?? ''
                    if (URL.parse(href, location)?.protocol != 'javascript:') event.preventDefault()
                })
                for (const element of document.body.querySelectorAll('p, a')) {
                    element.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}))
                }
            }""";

    private static Site site;
    private static Page tab;

    @BeforeAll
    static void start() {
        tab = Chromium.newPage();
        Webapp webapp = Webapp.of("page.bt", PAGE);
        for (int i = 0; i < SPOTS.size(); i++) {
            webapp.file("_escaped" + i + ".bt", "# TPL\n" + SPOTS.get(i).template());
            webapp.file("_raw" + i + ".bt", "# TPL raw\n" + SPOTS.get(i).template());
        }
        site = webapp.start();
    }

    @AfterAll
    static void stop() {
        if (site != null) {
            site.close();
            tab.close();
        }
    }

    static List<Spot> spots() {
        return SPOTS;
    }

    @ParameterizedTest
    @MethodSource("spots")
    void noTextRunsThoughItWouldUnescaped(Spot spot) {
        List<String> hostile = SPOTS.stream().map(Spot::breakout).distinct().toList();

        visit("raw", spot, List.of(spot.breakout()));
        assertThat(tab.evaluate("hits")).as("scripts run without escaping").isNotEqualTo(0);

        visit("escaped", spot, hostile);
        assertThat(tab.evaluate("hits")).as("scripts run with escaping").isEqualTo(0);
        assertThat(tab.evaluate("kept")).isEqualTo(spot.template().contains("keep(") ? hostile : List.of());
    }

    private static void visit(String mode, Spot spot, List<String> texts) {
        String values =
                texts.stream().map(x -> "&x=" + URLEncoder.encode(x, UTF_8)).collect(Collectors.joining());
        int status = tab.navigate(site.url("/page.bt?mode=" + mode + "&spot=" + SPOTS.indexOf(spot) + values))
                .status();
        assertThat(status).isEqualTo(200);
        tab.evaluate(CLICK_ALL);
        tab.waitForFunction("done");
    }
}
