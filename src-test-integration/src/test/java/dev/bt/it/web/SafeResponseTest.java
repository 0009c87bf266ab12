package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a response holds, and how it is labelled, when the script says nothing about it. */
class SafeResponseTest {
    private static final List<String> COPIES =
            List.of("p.bt~", "p.bt.bak", "index.bt.txt", "P.BT.orig", "p.bt-old", "p.bt_1", "p.bt.html");
    private static final Sites SITES = new Sites(Webapp.of("_guard.bt", "redirect('/login.bt')\nreturn")
            .file("digits.txt", "0123456789")
            .file("static/a.bt.css", "b{}"));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aRedirectSendsNoBody(Container container) {
        for (String script : List.of(
                "print 'secret'\nredirect('/login.bt')",
                "redirect('/login.bt')\n'secret'",
                "redirect('/login.bt')\nexit({secret: 1})",
                "include '_guard.bt'\nweb.send('secret')",
                "include '_guard.bt'\nsend_file('digits.txt')",
                "include '_guard.bt'\nweb.stream(subscribe('news'))",
                "status_code(302)\nheader('location', '/login.bt')\nprint 'secret'")) {
            Reply reply = Sites.run(SITES.on(container), script);
            assertThat(reply.status() + " " + reply.header("Location") + reply.body())
                    .as(script)
                    .isEqualTo("302 /login.bt");
        }
        assertThat(Sites.run(SITES.on(container), "status_code(201)\nheader('Location', '/1')\n'made'")
                        .body())
                .isEqualTo("made");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aRedirectsAddressIsAValidUrl(Container container) {
        Map.of(
                        "/café x?q=茶", "/caf%C3%A9%20x?q=%E8%8C%B6",
                        "/a%20b?x=1&y=+#top", "/a%20b?x=1&y=+#top",
                        "/50%?a[]=<#b#c", "/50%25?a%5B%5D=%3C#b%23c",
                        "/\\\\example.com", "/%5Cexample.com",
                        "http://[::1]:8080/[", "http://[::1]:8080/%5B")
                .forEach((given, sent) -> assertThat(Sites.run(SITES.on(container), "redirect('" + given + "')")
                                .header("Location"))
                        .isEqualTo(sent));
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aBodyThatIsOneJsonDocumentIsLabelledSo(Container container) {
        Site site = SITES.on(container);
        for (String script : List.of(
                "exit({error: '<b>'})",
                "print ['<b>']",
                "println({a: '<b>'})",
                "println ''\nprint json('<b>')",
                "text = json({a: 1}, JSON_PRETTY)\nprint text",
                "print json([1]) + '\\n'",
                "print [1].to_string()",
                "json({a: 1})",
                "web.send(json([1]))",
                "fn f() { defer { 1 }\nexit([1]) }\nf()")) {
            assertThat(Sites.run(site, script).header("Content-Type"))
                    .as(script)
                    .startsWith("application/json");
        }
        for (String script : List.of(
                "print '[1]'",
                "print [1]\nprint '<p>'",
                "print '<p>'\nprint [1]",
                "print html`${[1]}`",
                "header('Content-Type', 'text/html')\nprint [1]")) {
            assertThat(Sites.run(site, script).header("Content-Type"))
                    .as(script)
                    .startsWith("text/html");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aPageThatUsesTheSessionIsNotStored(Container container) {
        Site site = SITES.on(container);
        Client visitor = site.client();
        String reads = Sites.page(site, "print web.session.user");
        assertThat(visitor.get(reads).header("Cache-Control"))
                .as("with nothing to read")
                .isEmpty();
        for (String script : List.of(
                "web.session.user = 'ida'",
                "print web.session.user",
                "use web\nprint session.user",
                "print web.csrf_token()",
                "if web.session.user { send_file('digits.txt') }")) {
            assertThat(visitor.get(Sites.page(site, script)).headers("Cache-Control"))
                    .as(script)
                    .containsExactly("no-store");
        }
        assertThat(visitor.get(Sites.page(site, "print 1")).header("Cache-Control"))
                .isEmpty();
        assertThat(visitor.get(Sites.page(site, "header('cache-control', 'private')\nweb.session.user"))
                        .headers("Cache-Control"))
                .containsExactly("private");
        assertThat(visitor.get(Sites.page(site, "web.session.clear()")).header("Cache-Control"))
                .isEqualTo("no-store");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void whatAContainerCannotSendIsAClearFailure(Container container) {
        Site site = SITES.on(container);
        assertThat(Sites.run(site, "web.session.a = 1\nheader('X-Big', 'x'.repeat(7600))\n'sent'")
                        .body())
                .isEqualTo("sent");
        for (String script : List.of(
                "header('X-Big', 'x'.repeat(8200))",
                "redirect('/' + 'é'.repeat(1500))",
                "for i in 9 { web.cookie['c' + i] = 'x'.repeat(1000) }\nsend_file('digits.txt')")) {
            Reply reply = Sites.run(site, script);
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.body()).contains("BT_WEB_RESPONSE_HEADER_LIMIT", "Error id: ");
        }
        for (int status : List.of(100, 101, 103, 199)) {
            assertThat(Sites.run(site, "status_code(" + status + ")").body()).contains("Error id: ");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void onlyGetHasRanges(Container container) {
        Site site = SITES.on(container);
        Reply reply = site.client()
                .request("POST", Sites.page(site, "send_file('digits.txt')"))
                .header("Range", "bytes=2-3")
                .send();
        assertThat(reply.status() + " " + reply.body()).isEqualTo("200 0123456789");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aCopyOfAScriptIsNeverServed(Container container) {
        Site site = SITES.on(container);
        site.write("static/#p.bt#", "KEY = 1");
        assertThat(site.get("/static/%23p.bt%23").status()).isEqualTo(404);
        for (String name : COPIES) {
            site.write("static/" + name, "KEY = 1");
            assertThat(site.get("/static/" + name).status()).as(name).isEqualTo(404);
            assertThat(Sites.run(site, "send_file('static/" + name + "')").status())
                    .as(name)
                    .isEqualTo(500);
        }
        assertThat(site.get("/static/a.bt.css").body()).isEqualTo("b{}");
    }
}
