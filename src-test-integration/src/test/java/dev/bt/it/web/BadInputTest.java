package dev.bt.it.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    private static final String MULTIPART = "multipart/form-data; boundary=B";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String TEXT = "你好 😀 é";
    private static final Sites SITES = new Sites(Webapp.of("mark.bt", "fs('ran.txt').write('x')")
            .file("count.bt", "[web.post.len(), web.files.len()]")
            .file("json.bt", "print type(web.json) + ' ' + web.json + ' ' + web.body")
            .file("header.bt", "web.header(web.get.name ?? 'X-Note', web.get.value)\nweb.cookie.a = 1\n'sent'")
            .file("keep.bt", "web.files.doc[0].file.rename('kept.txt')\nweb.files.doc[1].path")
            .file("fail.bt", "throw web.files.doc[0].size")
            .file("text.bt", """
                    if web.get.q {
                        web.cookie.c = web.get.q
                        web.session.s = web.get.q
                        return web.get.q + '|' + web.post.f
                    }
                    print [web.cookie.c, web.session.s, web.post.f, web.files.doc[0].filename, web.files.doc[0].file.read()].join('|')
                    """)
            .setting("BT_WEB_REQUEST_BODY_LIMIT", 1 << 20)
            .setting("BT_WEB_UPLOAD_FILE_LIMIT", 2048)
            .setting("BT_WEB_RESPONSE_BODY_LIMIT", 4096)
            .setting("BT_WEB_HEADER_COUNT_LIMIT", 20)
            .setting("BT_WEB_HEADER_BYTES_LIMIT", 2048));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    private static String part(String disposition, String content) {
        return "--B\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + content + "\r\n";
    }

    private static String file(String content) {
        return part("name=\"doc\"; filename=\"a.txt\"", content);
    }

    private static void assertRefused(Site site, Reply reply, int status, String cause) {
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.body()).contains(cause);
        assertThat(site.root().resolve("ran.txt")).doesNotExist();
        assertNoUploads(site);
    }

    private static void assertNoUploads(Site site) {
        assertThat(Folders.filesUnder(site.work()))
                .noneMatch(file -> file.getParent().endsWith("bodies"));
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void anOversizedBodyIs413(Container container) {
        Site site = SITES.on(container);
        try (RawConnection announced = site.connect();
                RawConnection chunked = site.connect()) {
            announced.request("POST", "/mark.bt", "Content-Length: 1048577");
            assertRefused(site, announced.readReply(), 413, "BT_WEB_REQUEST_BODY_LIMIT");
            chunked.request("POST", "/mark.bt", "Transfer-Encoding: chunked")
                    .send("100001\r\n")
                    .send(new byte[0x100001]);
            assertRefused(site, chunked.readReply(), 413, "BT_WEB_REQUEST_BODY_LIMIT");
        }
        assertThat(site.client()
                        .post("/count.bt", FORM, "a=" + "x".repeat((1 << 20) - 2))
                        .body())
                .isEqualTo("[1,0]");
        Reply upload = site.client().post("/mark.bt", MULTIPART, file("ok") + file("x".repeat(2049)) + "--B--");
        assertRefused(site, upload, 413, "BT_WEB_UPLOAD_FILE_LIMIT");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void theErrorPageAnswersAnOversizedBody(Container container) {
        try (Sites sites = new Sites(Webapp.of("mark.bt", "fs('ran.txt').write('x')")
                .file("_error.bt", "`Sorry: ${web.error.status} ${web.post.len()} ${web.files.len()}`")
                .setting("BT_WEB_ERROR_PAGE", "_error.bt")
                .setting("BT_WEB_REQUEST_BODY_LIMIT", 8192)
                .setting("BT_WEB_UPLOAD_FILE_LIMIT", 2048))) {
            Site site = sites.on(container);
            String page = "Sorry: 413 0 0";
            try (RawConnection announced = site.connect();
                    RawConnection chunked = site.connect()) {
                announced.request("POST", "/mark.bt", "Content-Length: 8193");
                assertRefused(site, announced.readReply(), 413, page);
                chunked.request("POST", "/mark.bt", "Transfer-Encoding: chunked")
                        .send("2001\r\n")
                        .send(new byte[0x2001]);
                assertRefused(site, chunked.readReply(), 413, page);
            }
            String form = part("name=\"a\"", "1") + file("ok") + file("x".repeat(2049)) + "--B--";
            assertRefused(site, site.client().post("/mark.bt", MULTIPART, form), 413, page);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aBrokenMultipartIs400(Container container) {
        Site site = SITES.on(container);
        for (String body : List.of(
                file("whole") + "--B\r\nContent-Disposition: form-data; name=\"doc\"; filename=\"b\"\r\n\r\ncut",
                file("no closing boundary"),
                file("x") + "--Bjunk",
                "no boundary at all",
                "--B\r\nContent-Type: text/plain\r\n\r\nnameless\r\n--B--")) {
            assertRefused(site, site.client().post("/mark.bt", MULTIPART, body), 400, "multipart body is malformed");
        }
        assertRefused(
                site, site.client().post("/mark.bt", "multipart/form-data", file("x") + "--B--"), 400, "boundary");
        assertThat(site.client().post("/count.bt", MULTIPART, "--B--\r\n").body())
                .isEqualTo("[0,0]");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFormHasAtMostAThousandFields(Container container) {
        Site site = SITES.on(container);
        assertThat(site.client().post("/count.bt", FORM, "a=1&".repeat(1000)).body())
                .isEqualTo("[1,0]");
        assertRefused(site, site.client().post("/mark.bt", FORM, "a=1&".repeat(100_000)), 413, "1000 fields");
        assertRefused(
                site, site.client().post("/mark.bt", MULTIPART, file("").repeat(1001) + "--B--"), 413, "1000 fields");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void tooManyOrTooLongHeadersAre413(Container container) {
        Site site = SITES.on(container);
        Client.Request many = site.client().request("GET", "/mark.bt");
        for (int i = 0; i < 21; i++) {
            many.header("X-" + i, "1");
        }
        assertRefused(site, many.send(), 413, "BT_WEB_HEADER_COUNT_LIMIT");
        Reply longOne = site.client()
                .request("GET", "/mark.bt")
                .header("X", "y".repeat(2048))
                .send();
        assertRefused(site, longOne, 413, "BT_WEB_HEADER_BYTES_LIMIT");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aLineBreakCannotSplitTheResponse(Container container) {
        for (String query :
                List.of("value=a%0D%0ASet-Cookie:+x=1", "value=a%00", "name=X%0AY&value=1", "name=X:Y&value=1")) {
            Reply reply = SITES.on(container).get("/header.bt?" + query);
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.headers("Set-Cookie")).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void chineseAndEmojiSurviveEveryChannel(Container container) {
        Client client = SITES.on(container).client();
        assertThat(client.postForm("/text.bt?q=" + URLEncoder.encode(TEXT, UTF_8), "f", TEXT)
                        .body())
                .isEqualTo(TEXT + "|" + TEXT);
        String body = part("name=\"f\"", TEXT) + part("name=\"doc\"; filename=\"" + TEXT + "\"", TEXT) + "--B--";
        assertThat(client.post("/text.bt", MULTIPART, body).body().split("\\|"))
                .hasSize(5)
                .containsOnly(TEXT);
    }

    @Test
    void jsonIsParsedOnlyForItsMediaTypeAndMustBeWellFormed() {
        Client client = SITES.any().client();
        assertThat(client.post("/json.bt", "application/json; charset=utf-8", "{\"b\": 1.5, \"a\": \"é\"}")
                        .body())
                .isEqualTo("Object {\"b\":1.5,\"a\":\"é\"} {\"b\": 1.5, \"a\": \"é\"}");
        assertThat(client.post("/json.bt", "application/problem+json", "null").body())
                .isEqualTo("Null null null");
        assertThat(client.post("/json.bt", "text/plain", "[1]").body()).isEqualTo("Empty  [1]");
        for (String broken : List.of("{\"a\":", "[1] 2", "[".repeat(100_000))) {
            assertThat(client.post("/json.bt", "application/json", broken).status())
                    .isEqualTo(400);
        }
        assertThat(client.post("/count.bt", "application/json", "{").status()).isEqualTo(200);
    }

    @Test
    void uploadsWaitOutsideTheSiteAndAreDeletedUnlessMoved() {
        Site site = SITES.any();
        String waited = site.client()
                .post("/keep.bt", MULTIPART, file("one") + file("two") + "--B--")
                .body();
        assertThat(Path.of(waited)).doesNotExist();
        assertThat(waited).endsWith(".txt").doesNotStartWith(site.root().toString());
        assertThat(site.root().resolve("kept.txt")).hasContent("one");
        assertThat(site.client()
                        .post("/fail.bt", MULTIPART, file("x") + "--B--")
                        .status())
                .isEqualTo(500);
        assertNoUploads(site);
    }

    @ParameterizedTest
    @ValueSource(strings = {"print 'x'.repeat(4097)", "'x'.repeat(4097)", "web.send('x'.repeat(4097))"})
    void anOversizedResponseFails(String script) {
        assertThat(SITES.run(script).body())
                .startsWith("Web response body size of 4097 bytes exceeds the 4096-byte limit");
        assertThat(SITES.run(script.replace("4097", "4096")).bytes()).hasSize(4096);
    }
}
