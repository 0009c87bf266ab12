package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResponseTest {
    private static final Sites SITES =
            new Sites(Webapp.of("file.bt", "web.cookie.seen = 1\nsend_file(web.get.name ?? 'digits.txt')")
                    .file("digits.txt", "0123456789")
                    .file("报告 1.zip", "zip")
                    .file("empty.txt", "")
                    .file("hello.bt", "status_code(web.get.status ?? 200)\nprint 'hello'")
                    .contextPath("/shop"));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    private static String file(Site site, String... namesAndValues) {
        Client.Request request = site.client().request("GET", "/file.bt");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            request.header(namesAndValues[i], namesAndValues[i + 1]);
        }
        Reply reply = request.send();
        return (reply.status() + " " + reply.body() + " " + reply.header("Content-Range"))
                .strip()
                .replaceAll(" +", " ");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFileIsSentWithRangesAndConditions(Container container) {
        Site site = SITES.on(container);
        Reply whole = site.get("/file.bt");
        String tag = whole.header("ETag");
        String modified = whole.header("Last-Modified");
        String past = "Mon, 01 Jan 2001 00:00:00 GMT";
        assertThat(whole.header("Content-Length")).isEqualTo("10");
        assertThat(whole.header("Set-Cookie")).startsWith("seen=1");
        assertThat(file(site, "Range", "bytes=2-5")).isEqualTo("206 2345 bytes 2-5/10");
        assertThat(file(site, "Range", "bytes=8-")).isEqualTo("206 89 bytes 8-9/10");
        assertThat(file(site, "Range", "bytes=-4")).isEqualTo("206 6789 bytes 6-9/10");
        assertThat(file(site, "Range", "bytes=10-")).isEqualTo("416 bytes */10");
        assertThat(file(site, "Range", "bytes=0-1,4-5")).isEqualTo("200 0123456789");
        assertThat(file(site, "Range", "bytes=0-0", "If-Range", tag)).isEqualTo("206 0 bytes 0-0/10");
        assertThat(file(site, "Range", "bytes=0-0", "If-Range", "\"old\"")).isEqualTo("200 0123456789");
        assertThat(file(site, "If-None-Match", "\"x\", W/" + tag)).isEqualTo("304");
        assertThat(file(site, "If-None-Match", "\"x\"", "If-Modified-Since", modified))
                .isEqualTo("200 0123456789");
        assertThat(file(site, "If-Modified-Since", modified)).isEqualTo("304");
        assertThat(file(site, "If-Modified-Since", past)).isEqualTo("200 0123456789");
        assertThat(file(site, "If-Modified-Since", "soon")).isEqualTo("200 0123456789");
        assertThat(file(site, "If-Match", "\"x\"")).isEqualTo("412");
        assertThat(file(site, "If-Unmodified-Since", past)).isEqualTo("412");
        assertThat(site.get("/file.bt?name=none.txt").status()).isEqualTo(404);
        assertThat(site.get("/file.bt?name=empty.txt").header("Content-Length")).isEqualTo("0");
        assertThat(site.get("/file.bt?name=%E6%8A%A5%E5%91%8A+1.zip").header("Content-Disposition"))
                .isEqualTo("attachment; filename=\"__ 1.zip\"; filename*=UTF-8''%E6%8A%A5%E5%91%8A%201.zip");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void lengthsAreRightWithAndWithoutABody(Container container) {
        try (RawConnection connection = SITES.on(container).connect()) {
            assertThat(connection.request("HEAD", "/shop/hello.bt").readHead().header("Content-Length"))
                    .isEqualTo("5");
            assertThat(connection
                            .request("GET", "/shop/hello.bt?status=204")
                            .readHead()
                            .status())
                    .isEqualTo(204);
            assertThat(connection
                            .request("GET", "/shop/hello.bt?status=304")
                            .readHead()
                            .status())
                    .isEqualTo(304);
            Reply reply = connection.request("GET", "/shop/hello.bt").readReply();
            assertThat(reply.header("Content-Length") + reply.body()).isEqualTo("5hello");
            assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
        }
    }

    @Test
    void anExplicitStatusSurvives() {
        assertThat(SITES.run("status_code(301)\nredirect('/x')").status()).isEqualTo(301);
        assertThat(SITES.run("status_code(201)\nredirect('/x')").status()).isEqualTo(302);
        assertThat(SITES.run("status_code(410)\nsend_file('digits.txt')").status())
                .isEqualTo(410);
    }

    @Test
    void sendReplacesWhatIsPrinted() {
        Reply json = SITES.run("print 'x'\nlist = [1]\nuse web{send}\nsend(list)\nlist.push(2)\nprint 'y'");
        assertThat(json.header("Content-Type") + " " + json.body()).isEqualTo("application/json [1]");
        Reply bytes = SITES.run(
                "web.send(bytes([0, 255]))\nheader('content-type', 'image/png')\nheader('Content-Length', 9)");
        assertThat(bytes.bytes()).containsExactly(0, 255);
        assertThat(bytes.header("Content-Type")).isEqualTo("image/png");
    }

    @Test
    void headersMayRepeatInBothDirections() {
        assertThat(SITES.run("web.add_header('Link', 'a')\nweb.add_header('link', 'b')")
                        .headers("Link"))
                .containsExactly("a", "b");
        SITES.any().write("repeat.bt", "[web.server.headers['x-a'], web.get_all('k'), web.query]");
        assertThat(SITES.any()
                        .client()
                        .request("GET", "/repeat.bt?k=1&j&k=%32")
                        .header("X-A", "1")
                        .header("X-A", "2")
                        .send()
                        .body())
                .isEqualTo("[\"1, 2\",[\"1\",\"2\"],\"k=1&j&k=%32\"]");
    }

    @Test
    void aBareUseImportsOnlyTheOriginalKeys() {
        assertThat(SITES.run("use web\n[type(get), type(body), type(user), type(attr)]")
                        .body())
                .isEqualTo("[\"Object\",\"Empty\",\"Empty\",\"Empty\"]");
    }

    @Test
    void onlyChangedCookiesAreSentAndTheyCarrySafeAttributes() {
        SITES.any()
                .write(
                        "cookies.bt",
                        "web.cookie.same = '1'\nweb.cookie.fresh = 'a b'\nweb.cookie.delete('gone')\nweb.cookie.JSESSIONID = 'x'");
        Reply reply = SITES.any()
                .client()
                .request("GET", "/cookies.bt")
                .header("Cookie", "same=1; gone=2; junk")
                .send();
        assertThat(reply.headers("Set-Cookie"))
                .containsExactly("fresh=a%20b; Path=/shop; SameSite=Lax", "gone=; Max-Age=0; Path=/shop; SameSite=Lax");
        assertThat(SITES.run(
                                "web.set_cookie('a', 1, {max_age: 60, path: '/', domain: 'x.test', http_only: true, same_site: 'none'})")
                        .header("Set-Cookie"))
                .isEqualTo("a=1; Max-Age=60; Path=/; Domain=x.test; SameSite=None; Secure; HttpOnly");
        assertThat(SITES.run("web.set_cookie('a', 1, {httponly: true})").status())
                .isEqualTo(500);
        assertThat(SITES.run("web.set_cookie('a', 1, {path: '/; Secure'})").status())
                .isEqualTo(500);
    }

    @Test
    void aVisitorGetsAnIdAndTheLogHasTheDiagnosticUnderIt() {
        try (CapturedLog log = new CapturedLog()) {
            Reply reply = SITES.run("print 'partial'\nheader('X-A', 1)\nfn inner() { throw 'SECRET' }\ninner()");
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.header("X-A")).isEmpty();
            assertThat(reply.body()).matches("The page failed\nError id: [0-9a-f]{12}\n");
            assertThat(log.text())
                    .contains("Error " + reply.body().substring(26).strip(), "SECRET", ".bt:3:", "at inner");
            assertThat(log.text()).doesNotContain("at dev.bt");
        }
        assertThat(SITES.run("pause()").body()).startsWith("pause() is not allowed in a web request");
    }

    @Test
    void theErrorPageRendersFailuresAndFallsBackWhenItFailsToo() {
        Webapp webapp = Webapp.of("_error.bt", "if web.get.twice { throw 2 }\nprint web.error")
                .file("fail.bt", "web.cookie.a = 1\nthrow 'SECRET'")
                .setting("BT_WEB_ERROR_PAGE", "/_error.bt");
        try (Site site = webapp.start()) {
            Reply reply = site.get("/fail.bt");
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.headers("Set-Cookie")).isEmpty();
            assertThat(reply.body())
                    .matches("\\{\"status\":500,\"id\":\"[0-9a-f]{12}\",\"message\":\"The page failed\"}");
            assertThat(site.get("/fail.bt?twice=1").body()).startsWith("The page failed");
            assertThat(site.get("/none.bt").body()).contains("\"status\":404");
        }
    }

    @Test
    void theDebugPageShowsSourceAndCallsAsText() {
        Webapp webapp = Webapp.of("fail.bt", "include('_lib.bt')\ncheck(web.get.x)")
                .file("_lib.bt", "fn check(x) {\n    throw '<script>' + x\n}")
                .file("broken.bt", "if true {")
                .setting("BT_WEB_DEBUG", "on");
        try (Site site = webapp.start()) {
            Reply page = site.client()
                    .request("GET", "/fail.bt?x=1")
                    .header("Accept", "text/html")
                    .send();
            assertThat(page.status()).isEqualTo(500);
            assertThat(page.header("Content-Type")).startsWith("text/html");
            assertThat(page.body())
                    .contains("uncaught throw: &lt;script>1", "check (", "_lib.bt:2:", "fail.bt:2:", "<mark>")
                    .doesNotContain("<script");
            assertThat(site.client()
                            .request("GET", "/broken.bt")
                            .header("Accept", "text/html")
                            .send()
                            .body())
                    .contains("broken.bt:1:");
            assertThat(site.get("/fail.bt").body()).contains("_lib.bt:2:", "^");
        }
    }

    @Test
    void escapingCanBeTurnedOff() {
        Webapp webapp = Webapp.of("a.bt", "include('_t.bt')").file("_t.bt", "# TPL\n<p>${web.get.x}");
        try (Site on = webapp.start();
                Site off = webapp.setting("BT_WEB_ESCAPE", "off").start()) {
            assertThat(on.get("/a.bt?x=%3Cb").body()).isEqualTo("<p>&lt;b");
            assertThat(off.get("/a.bt?x=%3Cb").body()).isEqualTo("<p><b");
        }
    }
}
