package dev.bt.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.testing.Folders;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code net.listen({type: 'web'})} from a launcher script. */
class ListenTest {
    private static final String PASSWORD = "changeit";

    @TempDir
    static Path folder;

    private static ChildProcess launcher;
    private static int port;
    private static int namedOnlyPort;
    private static int tlsPort;
    private static KeyStore keys;

    @BeforeAll
    static void launch() throws Exception {
        makeCertificate();
        write("launch.bt", """
                secret = 'of the launcher'
                fn serve(name, sites) { println name + ' ' + net.listen({type: 'web', bind: '127.0.0.1:0', sites: sites}).addr }
                serve('all', [
                    {domains: ['Shop.example:80', 'www.shop.example'], root: 'shop', entry: 'app/front.bt', upload: {temp: 'incoming'}},
                    {domains: ['shop.example', 'files.example'], static: {route: '/{**}', path: 'later', list: true, default: 'home.html'}},
                    {root: '', static: {cache_control: 'max-age=60'}},
                    {domains: ['shadowed.example'], root: 'shop', entry: 'app/front.bt'},
                ])
                serve('named', [{domains: ['only.example']}])
                serve('tls', [{ssl: {cert: 'cert.pem', key: 'key.pem'}}])
                """);
        write("shared.bt", "fn greeting() { fs('greeting.txt').read() }");
        write("greeting.txt", "shop");
        write("shop/app/front.bt", "include '../../shared.bt'\nweb.files.doc[0].path ?? greeting() + ' ' + web.url");
        write("web/main.bt", """
                web.session.visits = (web.session.visits ?? 0) + 1
                print [web.method, web.url, web.server.scheme, web.session.visits, secret].join(' ').trim()""");
        write("web/static/a b.txt", "文字 0123");
        write("web/static/docs/index.html", "docs");
        write("web/static/empty/.keep", "");
        write("web/static/.env", "KEY=1");
        write("web/static/script.bt", "'source'");
        write("web/static/view.html", "# TPL\nsource");
        launcher = ChildProcess.bt(folder.resolve("web"), "run", "../launch.bt");
        port = portOf("all");
        namedOnlyPort = portOf("named");
        tlsPort = portOf("tls");
    }

    @AfterAll
    static void stop() {
        launcher.stop();
        launcher.close();
    }

    private static void write(String path, String text) {
        Folders.write(folder.resolve(path), text);
    }

    private static int portOf(String name) {
        return Integer.parseInt(
                launcher.awaitOutput(name + " 127.0.0.1:(\\d+)\n").group(1));
    }

    private static void makeCertificate() throws Exception {
        Path store = folder.resolve("keys.p12");
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString());
        String options = "-genkeypair -alias site -keyalg EC -dname CN=site -ext san=ip:127.0.0.1 -storepass ";
        command.command().addAll(List.of((options + PASSWORD).split(" ", -1)));
        try (ChildProcess keytool = new ChildProcess(command)) {
            assertThat(keytool.awaitExit()).as(keytool.output()).isZero();
        }
        keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        write("cert.pem", pem("CERTIFICATE", keys.getCertificate("site").getEncoded()));
        write(
                "key.pem",
                pem("PRIVATE KEY", keys.getKey("site", PASSWORD.toCharArray()).getEncoded()));
    }

    private static String pem(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END " + kind
                + "-----\n";
    }

    private static Reply get(int listener, String host, String target) {
        try (RawConnection connection = new RawConnection(listener)) {
            return connection.request("GET", target, "Host: " + host).readReply();
        }
    }

    private static Client client() {
        return new Client("http://127.0.0.1:" + port);
    }

    @Test
    void everyPathRunsTheEntryWithASessionAndFreshGlobals() {
        assertThat(launcher.output()).contains("Web service: http://127.0.0.1:" + port + "\n");
        Client client = client();
        assertThat(client.get("/").body()).isEqualTo("GET  http 1");
        assertThat(client.get("/a/b%20c.bt").body()).isEqualTo("GET a/b%20c.bt http 2");
        assertThat(client.postForm("/static/x").body()).isEqualTo("POST static/x http 3");
    }

    @Test
    void theFirstSiteThatAcceptsTheHostTakesTheRequest() {
        assertThat(get(port, "shop.example:9", "/static/x").body()).isEqualTo("shop static/x");
        assertThat(get(port, "WWW.shop.example", "/x").body()).isEqualTo("shop x");
        assertThat(get(port, "shadowed.example", "/x").body()).isEqualTo("GET x http 1");
        assertThat(get(namedOnlyPort, "only.example", "/x").status()).isEqualTo(200);

        Reply unknown = get(namedOnlyPort, "other.example", "/x");
        assertThat(unknown.status()).isEqualTo(404);
        assertThat(unknown.body()).isEqualTo("BT 404");
    }

    @Test
    void staticFilesHaveTheirHeadersRangesAndValidators() {
        Reply file = client().get("/static/a%20b.txt");
        assertThat(file.body()).isEqualTo("文字 0123");
        assertThat(file.header("Content-Type")).isEqualTo("text/plain;charset=UTF-8");
        assertThat(file.header("Cache-Control")).isEqualTo("max-age=60");
        assertThat(with("Range", "bytes=-3").body()).isEqualTo("123");
        assertThat(with("If-None-Match", file.header("ETag")).status()).isEqualTo(304);
        assertThat(client().request("HEAD", "/static/a%20b.txt").send().header("Content-Length"))
                .isEqualTo("11");
        assertThat(client().get("/static/docs").header("Location")).isEqualTo("/static/docs/");
        assertThat(client().get("/static/docs/").body()).isEqualTo("docs");
    }

    private static Reply with(String header, String value) {
        return client().request("GET", "/static/a%20b.txt")
                .header(header, value)
                .send();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"absent", "empty/", ".env", "script.bt", "script.bt/", "script.bt;x", "view.html", "..%2fmain.bt"
            })
    void theStaticRouteWithholdsWhatIsNotAPlainFile(String path) {
        Reply reply = get(port, "localhost", "/static/" + path);
        assertThat(reply.status()).isIn(400, 404);
        assertThat(reply.header("Cache-Control")).isEmpty();
    }

    @Test
    void aStaticFolderMayAppearLaterAndBeListed() {
        assertThat(get(port, "files.example", "/").status()).isEqualTo(404);
        write("later/a&b.txt", "");
        write("later/.hidden", "");
        write("later/sub/home.html", "home");
        assertThat(get(port, "files.example", "/").body())
                .contains(">a&amp;b.txt<", ">sub")
                .doesNotContain("hidden");
        assertThat(get(port, "files.example", "/sub/").body()).isEqualTo("home");
    }

    @Test
    void uploadsWaitInTheNamedFolder() {
        String body = "--B\r\nContent-Disposition: form-data; name=\"doc\"; filename=\"a.txt\"\r\n\r\nx\r\n--B--\r\n";
        try (RawConnection connection = new RawConnection(port)) {
            connection.request(
                    "POST",
                    "/",
                    "Host: shop.example",
                    "Content-Type: multipart/form-data; boundary=B",
                    "Content-Length: " + body.getBytes(UTF_8).length);
            assertThat(connection.send(body).readReply().body()).contains("/incoming/");
        }
    }

    @Test
    void pemFilesMakeTheListenerHttps() throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(keys);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        HttpResponse<String> response = HttpClient.newBuilder()
                .sslContext(tls)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + tlsPort + "/x"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.body()).isEqualTo("GET x https 1");
        assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertThat(response.headers().firstValue("Set-Cookie").orElseThrow()).contains("Secure");
    }

    @Test
    void closingTheServerFreesItsPortAndLetsTheScriptEnd() {
        write("close.bt", """
                first = net.listen({type: 'web', bind: '127.0.0.1:0', sites: [{}]})
                first.close()
                second = net.listen({type: 'web', bind: first.addr, sites: [{}]})
                println type(second) + ' ' + second.type + ' ' + reqwest('http://' + second.addr + '/x').send().body
                second.close()""");
        try (ChildProcess script = ChildProcess.bt(folder, "run", "close.bt")) {
            assertThat(script.awaitExit()).as(script.output()).isZero();
            assertThat(script.output()).contains("WebServer web GET x http 1");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            bind: '127.0.0.1:0', sites: []                                                  | needs sites
            bind: 'nowhere', sites: [{}]                                                    | bind must be a host and a port
            bind: '127.0.0.1:BUSY', sites: [{}]                                             | cannot listen on 127.0.0.1:
            bind: '127.0.0.1:0', sites: [{root: 'absent'}]                                  | sites[0].root must be a folder
            bind: '127.0.0.1:0', sites: [{ssl: {cert: 'greeting.txt', key: 'key.pem'}}]     | cannot use the certificate
            """)
    void aListenerThatCannotStartSaysWhy(String options, String message) {
        write("bad.bt", "net.listen({type: 'web', " + options.replace("BUSY", String.valueOf(port)) + "})");
        try (ChildProcess script = ChildProcess.bt(folder, "run", "bad.bt")) {
            assertThat(script.awaitExit()).isEqualTo(1);
            assertThat(script.output()).contains("bad.bt:1:", message).doesNotContain("\tat ");
        }
    }
}
