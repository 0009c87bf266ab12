package dev.bt.internal.lib.url;

import static dev.bt.Scripts.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.Percent;
import java.net.URLEncoder;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlTest {
    private static Object normalised(String text) {
        return Url.of(text).parse().getOrEmpty("url");
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            http://0x7f.1/,                 http://127.0.0.1/
            http://2130706433:080,          http://127.0.0.1/
            http://[::ffff:1.2.3.4]/,       http://[::ffff:102:304]/
            http://[1:0:0:2:0:0:0:3]/,      http://[1:0:0:2::3]/
            https:\\\\a.example\\b\\%2e%2E\\c, https://a.example/c
            http:a.example/b/..,            http://a.example/
            http://a@b:c:d@e.example/,      http://a%40b:c%3Ad@e.example/
            http://a.example/{`}?'`#`{,     http://a.example/%7B%60%7D?%27`#%60{
            file://localhost/etc/hosts,     file:///etc/hosts
            redis://Cache.example,          redis://Cache.example
            urn:a b?c'd,                    urn:a b?c'd
            """)
    void urlsAreNormalised(String text, String expected) {
        assertThat(normalised(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a.example/b",
                "http://",
                "http://a b/",
                "http://a:65536",
                "http://a:-1",
                "http://1.2.3.256",
                "http://[::1",
                "http://[a.example]",
                "http://u:secret@/"
            })
    void invalidUrlsAreRefusedWithoutBeingQuoted(String text) {
        assertThatThrownBy(() -> normalised(text)).isInstanceOf(Thrown.class).hasMessageNotContaining("secret");
    }

    @Test
    void aStrayPercentSignStays() {
        assertThat(Percent.decode("100%中 %+A %4")).isEqualTo("100%中 %+A %4");
    }

    @Test
    void buildingLeavesOutNullsAndEncodesParsedPartsOnlyOnce() {
        assertThat(output("""
                println url.build({host: 'h', username: null, password: null, query: null, fragment: null})
                println url.build({host: 'h', username: 'a%41'})
                print url.build(url('https://a%20b:p%40ss@h:8443/x?q=%20#f/%20').parse())
                """)).isEqualTo("http://h/\nhttp://a%2541@h/\nhttps://a%20b:p%40ss@h:8443/x?q=%20#f/%20");
    }

    @Property(seed = "4", tries = 300)
    void encodingIsUndoneByDecoding(@ForAll String any) {
        String text = new String(any.getBytes(UTF_8), UTF_8);
        assertThat(Percent.decode(Percent.COMPONENT.encode(text))).isEqualTo(text);
        assertThat(Percent.FORM.encode(text)).isEqualTo(URLEncoder.encode(text, UTF_8));
    }

    @Property(seed = "5", tries = 5000)
    void anyTextIsRefusedOrNormalisedForGood(@ForAll("urlLike") String text) {
        String once;
        try {
            once = (String) normalised(text);
        } catch (Thrown refusal) {
            assertThat(refusal).hasMessageContaining("not a valid absolute URL");
            return;
        }
        assertThat(normalised(once)).isEqualTo(once);
    }

    @Provide
    Arbitrary<String> urlLike() {
        Arbitrary<String> rest = Arbitraries.of(
                        "/",
                        "//",
                        "\\",
                        ":",
                        "@",
                        "?",
                        "#",
                        "[",
                        "]",
                        "[::1]",
                        ".",
                        "..",
                        "%2e",
                        "%",
                        "%ff",
                        "a",
                        "0x",
                        "0",
                        "80",
                        "99999999999999999999",
                        " ",
                        "\t",
                        "ü",
                        "。",
                        "\u00ad",
                        "\ud800")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
        return Arbitraries.of("http://", "http:", "file:", "file://", "x:", "x://", "")
                .flatMap(start -> rest.map(start::concat));
    }

    @Test
    void aUrlWithoutAHostIsRelativeAndStaysOnTheSite() {
        assertThat(output("""
                for parts in [{query: {page: 2}}, {fragment: 'top'}, {path: 'a b.bt', query: 'x=1'}, {path: '//other.example'},
                        {path: '/\\\\other.example'}, {path: 'javascript:x'}, url('mailto:a@b.example').parse()] {
                    println url.build(parts)
                }
                """).lines())
                .containsExactly(
                        "?page=2",
                        "#top",
                        "a%20b.bt?x=1",
                        "/.//other.example",
                        "/%5Cother.example",
                        "./javascript:x",
                        "mailto:a@b.example");
    }

    @Test
    void aHostIsNeverTurnedIntoAnotherDomain() {
        assertThat(normalised("http://Bücher.example/")).isEqualTo("http://xn--bcher-kva.example/");
        assertThat(normalised("http://xn--strae-oqa.example/")).isEqualTo("http://xn--strae-oqa.example/");
        for (String host : new String[] {"straße", "stra%C3%9Fe", "βόλος", "a\u200db"}) {
            assertThatThrownBy(() -> normalised("http://" + host + ".example/")).hasMessageContaining("xn--");
        }
    }
}
