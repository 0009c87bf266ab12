package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code web.route} in a front controller, and {@code web.abort} with an error page. */
class DeclaredRoutesTest {
    private static final Sites SITES = new Sites(Webapp.of("_app.bt", """
                    header('Access-Control-Allow-Origin', 'https://app.example')
                    web.route('GET', '/', p -> 'home')
                    web.route('GET', '/orders/:id/lines/:line', p -> p)
                    web.route('GET', '/files/*path', p -> p)
                    web.route('GET', '/café/12:30', p -> 'literal')
                    web.route('GET', '/session', p -> [web.session, web.flash('note')])
                    web.route('GET', '/abort/:how', fn(p) {
                        web.session.how = p.how
                        web.flash('note', 'left')
                        web.abort(409, p.how)
                    })
                    web.route('GET', '/deferred', fn(p) { defer { web.abort(410) }; 'fine' })
                    if web.url == 'bad/rest' { web.route('GET', '/*a/b', p -> 1) }
                    if web.url == 'bad/name' { web.route('GET', '/:id.json', p -> 1) }
                    if web.url == 'bad/twice' { web.route('GET', '/:a/:a', p -> 1) }
                    web.route('GTE', '/bad/method', p -> 1)
                    web.route('GET', '/bad/handler', 'page.bt')
                    if web.url == 'bad/slash' { web.route('GET', 'bad/slash', p -> 1) }
                    """)
            .file("_error.bt", """
                    note = web.flash('note')
                    if web.error.message == 'fail' { throw 'the error page is broken' }
                    if web.error.message == 'again' { web.abort(400) }
                    html`<h1>${web.error.status} ${web.error.message}</h1>${note}`
                    """)
            .setting("BT_WEB_ENTRY", "_app.bt")
            .setting("BT_WEB_ERROR_PAGE", "_error.bt")
            .contextPath("/shop"));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void namesTakeDecodedSegments(Container container) {
        Site site = SITES.on(container);
        Map.of(
                        "/", "home",
                        "/orders/Jos%C3%A9%20+/lines/%3F%23?a=1", "{\"id\":\"José +\",\"line\":\"?#\"}",
                        "/files/a/b.txt", "{\"path\":\"a/b.txt\"}",
                        "/files/", "{\"path\":\"\"}",
                        "/caf%C3%A9/12:30", "literal")
                .forEach((path, body) ->
                        assertThat(site.get(path).body()).as(path).isEqualTo(body));
        for (String path : List.of("/orders/1", "/orders/1/lines/", "/orders/1/lines/2/", "/files", "/filesx/a")) {
            Reply reply = site.get(path);
            assertThat(reply.status()).as(path).isEqualTo(404);
            assertThat(reply.body()).isEqualTo("<h1>404 Not found</h1>");
        }
    }

    @Test
    void a405GoesThroughTheErrorPageWithItsHeaders() {
        Reply reply = SITES.any().client().postForm("/files/a");

        assertThat(reply.status()).isEqualTo(405);
        assertThat(reply.body()).isEqualTo("<h1>405 Method not allowed</h1>");
        assertThat(reply.header("Allow")).isEqualTo("GET, HEAD");
        assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo("https://app.example");
    }

    @Test
    void theErrorPageGoesOnWithTheSession() {
        Client client = SITES.any().client();

        assertThat(client.get("/abort/%3Cb%3E").body()).isEqualTo("<h1>409 &lt;b&gt;</h1>left");
        assertThat(client.get("/session").body()).isEqualTo("[{\"how\":\"<b>\"},null]");
    }

    @Test
    void anErrorPageThatFailsOrAbortsLeavesThePlainAnswer() {
        for (String how : List.of("fail", "again")) {
            Client client = SITES.any().client();
            Reply reply = client.get("/abort/" + how);

            assertThat(reply.status()).isEqualTo(409);
            assertThat(reply.body()).isEqualTo(how);
            assertThat(client.get("/session").body()).isEqualTo("[{\"how\":\"" + how + "\"},\"left\"]");
        }
    }

    @Test
    void aDeferredBlockCanAbort() {
        assertThat(SITES.any().get("/deferred").status()).isEqualTo(410);
    }

    @Test
    void aMistakenRouteSaysWhatIsWrong() {
        Map.of(
                        "/bad/rest", "nothing can follow it",
                        "/bad/name", "found 'id.json'",
                        "/bad/twice", "the name 'a' twice",
                        "/bad/method", "found 'GTE'",
                        "/bad/handler", "needs a function, found String",
                        "/bad/slash", "must start with '/'")
                .forEach((path, message) -> {
                    try (CapturedLog log = new CapturedLog()) {
                        assertThat(SITES.any().get(path).status()).isEqualTo(500);
                        assertThat(log.text()).contains(message);
                    }
                });
    }
}
