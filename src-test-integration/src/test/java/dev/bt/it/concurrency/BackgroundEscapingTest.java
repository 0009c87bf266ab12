package dev.bt.it.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In a webapp, templates escape in every runtime, and a value keeps its mark between runtimes. */
class BackgroundEscapingTest {
    private static final String ESCAPED = "<b>&lt;i&gt;</b>";
    private static final String LIBRARY = """
            fn card() { name = '<i>'; `${include('_card.bt')}` }
            fn finish(job) { while !job.done() { sleep(1) }; job.result() }
            """;
    private static final String WORKER = """
            include('_lib.bt')
            pub fn render() { card() }
            pub fn same(value) { value }
            pub fn feed() { yield(card()) }
            pub fn in_timer() { after(0, fn() { kept = card() }); vwait(); kept }
            pub fn in_coroutine() { spawn(fn() { kept = card() }); vwait(); kept }
            pub fn in_subscriber() { subscribe('draw', fn() { kept = card() }); publish('draw'); vwait(); kept }
            pub fn after_an_open_script() { include('_open.bt'); name = '<i>'; include('_card.bt') }
            pub fn keep(value) { at_start = value }
            pub fn from_start() { at_start }
            kept = ''
            at_start = ''
            """;

    private static Site site;
    private static int pages;

    private static Webapp webapp() {
        return Webapp.of("_lib.bt", LIBRARY)
                .file("_worker.bt", WORKER)
                .file("_card.bt", "# TPL\n<b>${name}</b>")
                .file("_open.bt", "# TPL\n<script>")
                .file("_show.bt", "# TPL\n${shown}");
    }

    @BeforeAll
    static void start() {
        site = webapp().file("_start.bt", "include('_lib.bt')\nrpc(defworker('_worker.bt'), 'keep', card())")
                .setting("BT_WEB_STARTUP", "_start.bt")
                .start();
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    /** What a page's template makes of the expression's value. */
    private static String shown(Site from, String expression) {
        String page = "page" + ++pages + ".bt";
        from.write(
                page,
                "include('_lib.bt')\nw = defworker('_worker.bt')\nshown = " + expression
                        + "\ninclude('_show.bt')\nexit()");
        return from.get("/" + page).body();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "card()",
                "finish(task(card))",
                "finish(deftask(card))",
                "finish(task(fn() { task(card).await() }))",
                "finish(task(fn() { stream(fn() { yield(card()) }).next() }))",
                "finish(task(fn() { w.stream('feed').next() }))",
                "finish(w.send('render'))",
                "rpc(w, 'render')",
                "rpc(w, 'in_timer')",
                "rpc(w, 'in_coroutine')",
                "rpc(w, 'in_subscriber')",
                "rpc(w, 'after_an_open_script')"
            })
    void aTemplateEscapesOnceWhereverItRuns(String expression) {
        assertThat(shown(site, expression)).isEqualTo(ESCAPED);
    }

    @Test
    void theStartUpScriptEscapes() {
        Await.until(
                "the script has run", () -> !shown(site, "rpc(w, 'from_start')").isEmpty());
        assertThat(shown(site, "rpc(w, 'from_start')")).isEqualTo(ESCAPED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rpc(w, 'same', %s)",
                "rpc(w, 'same', {list: [%s]}).list[0]",
                "finish(task(fn(value) { value }, %s))",
                "[%s].map(fn(captured) { finish(task(fn() { captured })) })[0]",
                "finish(task(fn(v) { try { task(fn() { throw v }).await() } catch e { return e } }, %s))",
                "finish(task(fn(v) { let s = subscribe('mark'); publish('mark', v); s.next() }, %s))"
            })
    void markupStaysMarkupAndTextStaysText(String crossing) {
        assertThat(shown(site, crossing.formatted("card()"))).isEqualTo(ESCAPED);
        assertThat(shown(site, crossing.formatted("card().trim()"))).startsWith("&lt;b&gt;");
        assertThat(shown(site, crossing.formatted("html`<hr>`"))).isEqualTo("<hr>");
        assertThat(shown(site, crossing.formatted("html('<hr>')"))).isEqualTo("<hr>");
        assertThat(shown(site, crossing.formatted("html('<hr>').escape()"))).isEqualTo("&lt;hr&gt;");
        assertThat(shown(site, crossing.formatted("'<hr>'"))).isEqualTo("&lt;hr&gt;");
    }

    @Test
    void theSettingTurnsItOffEverywhere() {
        try (Site raw = webapp().setting("BT_WEB_ESCAPE", "off").start()) {
            assertThat(shown(raw, "finish(task(card)) + rpc(w, 'render')")).isEqualTo("<b><i></b><b><i></b>");
        }
    }
}
