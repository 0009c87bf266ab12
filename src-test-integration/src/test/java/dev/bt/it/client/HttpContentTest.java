package dev.bt.it.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Container;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Text, packed bodies and cookies arrive as they were meant. */
public class HttpContentTest {
    private static final String BODY = "try { print reqwest(address).send().body } catch e { print e.message }";

    /** Sets no encoding of its own. */
    public static final class PlainServlet extends HttpServlet implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            ServletRegistration.Dynamic servlet = context.addServlet("plain", this);
            servlet.setMultipartConfig(new MultipartConfigElement(""));
            servlet.addMapping("/plain");
        }

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            String seen =
                    request.getParameter("größe") + "|" + request.getPart("doc").getSubmittedFileName();
            response.getOutputStream().write(seen.getBytes(UTF_8));
        }
    }

    /** @param body one character for each byte */
    private static String printed(String script, String body, String... headers) throws IOException {
        try (Peer peer = new Peer((request, output) -> Peer.reply(output, 200, body, headers));
                Runner runner = new Runner("", peer.url(), Map.of())) {
            return runner.output(script);
        }
    }

    private static String packed(String coding, String content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out =
                coding.equals("deflate") ? new DeflaterOutputStream(bytes) : new GZIPOutputStream(bytes)) {
            out.write(content.getBytes(ISO_8859_1));
        }
        return bytes.toString(ISO_8859_1);
    }

    /** Undertow's own parser takes a part for Latin-1, and ends a file name at an escaped quote. */
    @ParameterizedTest
    @EnumSource(names = "UNDERTOW_2", mode = EnumSource.Mode.EXCLUDE)
    void multipartTextAndFileNamesReachAPlainServletWhole(Container container, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "inside");
        try (Site site = Webapp.of("ok.bt", "").host(PlainServlet.class).start(container);
                Runner runner = new Runner("", site.url("/plain"), Map.of())) {
            assertThat(runner.output(
                            "print reqwest(address).method('post').multipart({'größe': 'Zoë 日本 😀', doc: {path: '"
                                    + file + "', file_name: 'résumé \"履歴\" 5%.txt'}}).send().body"))
                    .isEqualTo("Zoë 日本 😀|résumé \"履歴\" 5%.txt");
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            iso-8859-1, 809394e9, €“”é
            us-ascii, e9, é
            latin5, 80f0, €ğ
            tis-620, 80a1, €ก
            GB2312, e946, 镕
            gbk, 8035e94680, €5镕€
            iso-8859-1, 618162, a\u0081b
            x-gbk, 9439fc36, 😀
            shift_jis, 8740, ①
            euc-jp, ada1, ①
            euc-kr, 8c63, 똠
            ks_c_5601-1987, 8c63, 똠
            big5, a3e1f9d6, €碁
            utf-16, e900, é
            iso-8859-1, efbbbfc3a9, é
            utf-8, feff00e9, é
            """)
    void aLabelMeansWhatItDoesInABrowser(String label, String hex, String text) throws IOException {
        String body = new String(HexFormat.of().parseHex(hex), ISO_8859_1);
        assertThat(printed(BODY, body, "Content-Type: text/plain; Charset=\"" + label + "\""))
                .isEqualTo(text);
    }

    @Test
    void aPackedBodyIsUnpackedOrSaysWhyNot() throws IOException {
        String gzip = packed("gzip", "plain");
        assertThat(printed(
                        "r = reqwest(address).send(); print [r.body, r.bytes.len(), r.headers]",
                        gzip,
                        "Content-Encoding: GZIP"))
                .isEqualTo("[\"plain\",5,{}]");
        assertThat(printed(BODY, packed("deflate", gzip), "Content-Encoding: gzip, deflate"))
                .isEqualTo("plain");
        assertThat(printed(BODY, "", "Content-Encoding: gzip")).isEmpty();
        assertThat(printed(BODY, "plain", "Content-Encoding: identity")).isEqualTo("plain");
        assertThat(printed(BODY, gzip.substring(0, 14), "Content-Encoding: gzip"))
                .contains("gzip body is damaged");
        assertThat(printed(BODY, packed("deflate", "plain").substring(0, 5), "Content-Encoding: deflate"))
                .contains("deflate body is damaged");
        assertThat(printed(BODY, "x", "Content-Encoding: br")).contains("still packed as 'br'");
    }

    @Test
    void theLimitHoldsForWhatIsUnpacked() throws IOException {
        String small = packed("gzip", "x".repeat(1_000_000));
        try (Peer peer = new Peer((request, output) -> Peer.reply(output, 200, small, "Content-Encoding: gzip"));
                Runner runner = new Runner("", peer.url(), Map.of("BT_HTTP_BODY_LIMIT", "10000"))) {
            assertThat(runner.failure(BODY)).contains("BT_HTTP_BODY_LIMIT");
        }
    }

    /** The peer is the proxy, so that hosts can have names and none is looked up. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a="x y" & b=x y,z & c={"k":"v"} & d= | /in/end | own=1; old=2; a="x y"; b=x y,z; c={"k":"v"}; d=
            old=3; Expires=never; Max-Age=soon | /in/end | own=1; old=3
            old=; Max-Age=0 & own=; Expires=Thu, 01 Jan 1970 00:00:01 GMT | /in/end | none
            a=1; Path=/ & b=1; Path=/in & a=2; Path=/ | /in/end | own=1; old=2; b=1; a=2
            a=1 & b=1; Path=/; Secure | /inner | own=1; old=2
            a=1 & b=1; Domain=.Shop.test | http://b.shop.test/in/end | b=1
            a=1; Domain=other.test & b=1; Domain=shop.test | http://other.test/in/end | none
            """)
    void cookiesGoBackAsTheyCameAndOnlyWhereTheyBelong(String set, String location, String sent) throws IOException {
        String headers = "Location: " + location + "\r\nSet-Cookie: " + set.replace(" & ", "\r\nSet-Cookie: ");
        try (Peer peer = new Peer(
                        (request, output) -> Peer.reply(output, request.contains("/start") ? 302 : 200, "", headers));
                Runner runner = new Runner("", peer.url(), Map.of())) {
            runner.output(
                    "reqwest('http://a.shop.test/in/start').proxy(address).cookie('own=1; old=2').cookie_store().send()");
            assertThat(peer.requests.get(1).lines().filter(line -> line.startsWith("Cookie: ")))
                    .containsExactly(sent.equals("none") ? new String[0] : new String[] {"Cookie: " + sent});
        }
    }
}
