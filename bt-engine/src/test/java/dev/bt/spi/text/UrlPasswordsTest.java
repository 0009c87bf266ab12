package dev.bt.spi.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.syntax.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlPasswordsTest {
    @ParameterizedTest
    @ValueSource(strings = {"pw", "p@ss", "a/b#c?d", "1234", "two words", "it's", "%40:x", "密码"})
    void anyPasswordIsMasked(String password) {
        String text = "f(\"mysql://me@corp:%s@db:3306/shop\", 'redis://:%s@cache')";
        assertThat(UrlPasswords.masked(text.formatted(password, password))).isEqualTo(text.formatted("***", "***"));
    }

    @Test
    void soIsOneAmongTheOptions() {
        assertThat(UrlPasswords.masked("mysql://db/shop?user=a&password=b&trustStorePassword=c d"))
                .isEqualTo("mysql://db/shop?user=a&password=***&trustStorePassword=*** d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://host:8080/@ida", "http://[::1]:80/a@b", "ssh://git@host:22", "a: b@c", "://"})
    void otherTextStays(String text) {
        assertThat(UrlPasswords.masked(text)).isEqualTo(text);
    }

    @Test
    void theCaretKeepsItsPlaceAndALongLineIsMaskedBeforeItIsClipped() {
        String line = "f('mysql://a:" + "secret".repeat(40) + "@db', oops)";
        assertThat(Source.of("a.bt", line).describe(line.indexOf("oops"), "no"))
                .endsWith("1 | f('mysql://a:***@db', oops)\n  |                       ^");
    }
}
