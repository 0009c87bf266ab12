package dev.bt.it.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpMessagesTest {
    private Peer peer;
    private Runner runner;

    @BeforeEach
    void start() throws IOException {
        peer = new Peer(HttpMessagesTest::answer);
        runner = new Runner("", peer.url(), Map.of());
    }

    @AfterEach
    void stop() throws IOException {
        runner.close();
        peer.close();
    }

    /** {@code /go/302?where} redirects. */
    private static void answer(String request, OutputStream output) throws IOException {
        String path = request.split(" ", 3)[1];
        if (path.startsWith("/go/")) {
            String location = path.length() > 8 ? URLDecoder.decode(path.substring(8), UTF_8) : path;
            Peer.reply(
                    output,
                    Integer.parseInt(path.substring(4, 7)),
                    "",
                    "Location: " + location,
                    "Set-Cookie: s=1; Path=/");
        } else if (path.equals("/latin")) {
            Peer.reply(
                    output,
                    404,
                    "é",
                    "Content-Type: text/plain; charset=ISO-8859-1",
                    "Set-Cookie: a=1",
                    "Set-Cookie: b=2",
                    "X-Name: é");
        } else if (path.equals("/marked")) {
            Peer.reply(output, 200, "ï»¿aÿ", "Content-Type: text/plain; charset=\"no such\"");
        } else {
            Peer.reply(output, 200, "ok");
        }
    }

    private String lastRequest() {
        return new String(peer.requests.get(peer.requests.size() - 1).getBytes(ISO_8859_1), UTF_8);
    }

    private String sent(String source) {
        runner.output(source + ".send()");
        return lastRequest();
    }

    @Test
    void aPlainRequestHasFewHeaders() {
        assertThat(sent("reqwest(address + '/a b/é|%zz?x=1 2#part').query({q: 'a b&é'}).query({q: [1]})")
                        .lines())
                .containsExactlyInAnyOrder(
                        "GET /a%20b/%C3%A9|%zz?x=1%202&q=a+b%26%C3%A9&q=%5B1%5D HTTP/1.1",
                        "Accept: */*", "Host: 127.0.0.1:" + peer.port(), "Connection: keep-alive", "");
        assertThat(sent("reqwest(address + '//twice')")).startsWith("GET //twice ");
    }

    @Test
    void headersReplaceEachOtherAndBuildersStayAsTheyWere() {
        assertThat(
                        sent(
                                "base = reqwest(address).header('X-A', 1); base.header('X-B', 1); base.header({'x-a': 'é€'}).cookie('c=1')"))
                .contains("X-A: é€\r\n", "Cookie: c=1\r\n")
                .doesNotContain("X-B", "X-A: 1");
        assertThat(sent("reqwest(address.replace('//', '//ann:p%40ss@'))"))
                .contains("Authorization: Basic YW5uOnBAc3M=");
    }

    @Test
    void theLastBodyWins() {
        assertThat(
                        sent(
                                "value = [1]; call_out = reqwest(address).method('put').body('x').json(value); value.push(empty); call_out"))
                .startsWith("PUT ")
                .contains("Content-Type: application/json\r\n")
                .endsWith("\r\n[1,null]");
        assertThat(sent("reqwest(address).json(1).form({a: 'b c', é: 2})"))
                .startsWith("GET ")
                .contains("x-www-form-urlencoded")
                .endsWith("\r\na=b+c&%C3%A9=2");
        assertThat(sent("reqwest(address).header({'content-type': 'a/b', 'Content-Length': 9}).json()"))
                .contains("content-type: a/b")
                .endsWith("\r\nnull");
        assertThat(sent("reqwest(address).body(bytes([0, 65]))"))
                .doesNotContain("Content-Type")
                .endsWith("\r\n\0A");
    }

    @Test
    void multipartSendsFieldsAndFiles(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("é.txt"), "inside");
        String form = "reqwest(address).method('post').multipart({note: 'é', 'a\"\\r\\nX: y': 1, doc: {path: '" + file
                + "'}})";
        assertThat(sent(form))
                .containsPattern("Content-Type: multipart/form-data;.*boundary=")
                .contains("name=\"note\"\r\n\r\né\r\n")
                .contains("name=\"doc\"; filename=\"é.txt\"\r\nContent-Type: text/plain\r\n\r\ninside\r\n")
                .doesNotContain("\nX: y");
        try (Runner denied = new Runner("", peer.url(), Map.of("BT_PERMISSION_DENY", "fs"))) {
            assertThat(denied.failure(form + ".send()")).contains("fs");
        }
        Files.delete(file);
        assertThat(runner.output("try { " + form + ".send() } catch e { print e.message }"))
                .startsWith("cannot read");
        assertThat(peer.requests).hasSize(1);
    }

    @Test
    void aResponseIsDecodedByItsCharset() {
        assertThat(runner.output("""
                reply = reqwest(address + '/latin').send()
                println [reply.status, reply.body, string(reply.bytes), reply.headers['set-cookie'], reply.headers['x-name']]
                print reqwest(address + '/marked').send().body""")).isEqualTo("[404,\"é\",\"e9\",\"a=1, b=2\",\"\"]\na\uFFFD");
    }

    @ParameterizedTest
    @CsvSource({"301,POST,GET", "302,POST,GET", "302,PUT,PUT", "303,PUT,GET", "307,POST,POST", "308,POST,POST"})
    void aRedirectKeepsOrDropsTheMethodAndBody(int status, String method, String next) {
        String request = sent("reqwest(address + '/go/" + status + "?../end é').method('" + method + "').json(7)");
        assertThat(request).startsWith(next + " /end%20%C3%A9 ");
        assertThat(request.endsWith("7")).isEqualTo(next.equals(method));
        assertThat(request.contains("Content-Type")).isEqualTo(next.equals(method));
    }

    @Test
    void redirectsAreLimited() {
        assertThat(runner.output("""
                circle = reqwest(address + '/go/302')
                print circle.redirect_policy('none').send().status
                try { circle.redirect_policy('2').send() } catch e { print e.kind }
                try { reqwest(address + '/go/302?file:///x').send() } catch e { print e.kind }""")).isEqualTo("302reqwestreqwest");
        assertThat(peer.requests).hasSize(1 + 3 + 1);
    }

    @Test
    void secretsStayWithTheirOrigin() throws IOException {
        String secrets = "').header('Authorization', 'a').cookie('b')";
        assertThat(sent("reqwest(address + '/go/302?/end" + secrets)).contains("Authorization", "Cookie");
        try (Peer other = new Peer(HttpMessagesTest::answer)) {
            sent("reqwest(address + '/go/302?" + other.url() + secrets);
            assertThat(other.requests.get(0)).doesNotContain("Authorization", "Cookie");
        }
    }

    @Test
    void cookiesLastForOneSendAtMost() {
        assertThat(sent("reqwest(address + '/go/302?/end')")).doesNotContain("Cookie");
        assertThat(sent("reqwest(address + '/go/302?/end').cookie_store()")).contains("Cookie: s=1");
        assertThat(sent("reqwest(address).cookie_store()")).doesNotContain("Cookie");
        assertThat(sent("reqwest(address)")).doesNotContain("Cookie");
        assertThat(runner.output("print BT.stats().http.values().slice(0, 9)")).isEqualTo("[true,1,1,1,1,0,2,0,0]");
    }

    @Test
    void aProxyIsChosenByTheScriptOrTheEnvironment() throws IOException {
        try (Peer proxy =
                new Peer((request, output) -> Peer.reply(output, request.startsWith("CONNECT") ? 403 : 200, "via"))) {
            String login = proxy.url().replace("//", "//ann:hush@");
            assertThat(runner.output("print reqwest(address + '/a?b').proxy('" + login + "').send().body"))
                    .isEqualTo("via");
            runner.output(
                    "try { reqwest(address.replace('http', 'https')).proxy('" + login + "').send() } catch e { }");
            assertThat(proxy.requests.get(0)).startsWith("GET " + peer.url() + "/a?b ");
            assertThat(proxy.requests.get(1)).startsWith("CONNECT 127.0.0.1:" + peer.port());
            assertThat(proxy.requests).allMatch(request -> request.contains("Proxy-Authorization: Basic YW5uOmh1c2g="));

            Map.of("", "via", "a.test, 127.0.0.1", "ok", "127.0.0.0/8", "ok", "127.1.0.0/16", "via", "*", "ok")
                    .forEach((exempt, body) -> {
                        try (Runner inherited =
                                new Runner("", peer.url(), Map.of("http_proxy", login, "NO_PROXY", exempt))) {
                            assertThat(inherited.output("print reqwest(address).send().body"))
                                    .isEqualTo(body);
                        }
                    });
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            reqwest() | url
            reqwest(address).method('a b').send() | not an HTTP method
            reqwest(address).header('a b', 1).send() | header name
            reqwest(address).header('a', 'b\\nc: d').send() | line break
            reqwest(address).proxy('socks5://127.0.0.1:1').send() | proxy
            reqwest(address).redirect_policy(true) | redirect_policy
            reqwest.all([reqwest(address), 1]) | unsent requests
            """)
    void aMistakeIsAFaultAndSendsNothing(String call, String message) {
        assertThat(runner.failure("try { " + call + " } catch e { }")
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .contains(message);
        assertThat(peer.requests).isEmpty();
    }

    @Test
    void aBadUrlIsThrownAndSendsNothing() {
        assertThat(runner.output("try { reqwest(address.replace('http', 'ftp')).send() } catch e { print e }"))
                .contains("\"kind\":\"url\"", "http://");
        assertThat(peer.requests).isEmpty();
    }
}
