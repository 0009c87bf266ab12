package dev.bt.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class SourceTest {
    @Test
    void linesMayAllEndInALoneCarriageReturn() {
        byte[] file = "// note\rprint 1\r".getBytes(StandardCharsets.UTF_8);
        assertThat(Source.decode("a.bt", file).text()).isEqualTo("// note\nprint 1\n");
    }

    @Test
    void aDescriptionCountsCodePointsAndKeepsTabs() {
        Source source = Source.of("a.bt", "one\r\n\t😀 x\r\n");

        assertThat(source.describe(source.text().indexOf('x'), "oops"))
                .isEqualTo("a.bt:2:4: oops\n2 | \t😀 x\n  | \t  ^");
    }

    @Test
    void aLongLineIsClippedAroundTheCaret() {
        Source source = Source.of("a.bt", "a".repeat(5000) + "X" + "b".repeat(5000));

        String[] lines = source.describe(5000, "oops").split("\n", -1);

        assertThat(lines[1]).hasSizeLessThan(250).startsWith("1 | ...a").endsWith("b...");
        assertThat(lines[2].indexOf('^')).isEqualTo(lines[1].indexOf('X'));
    }

    @Test
    void aByteOrderMarkIsDropped() {
        assertThat(Source.decode("a.bt", "\uFEFFé".getBytes(UTF_8)).text()).isEqualTo("é");
    }

    @Test
    void invalidUtf8IsAnErrorAtItsPosition() {
        assertThatThrownBy(() -> Source.decode("a.bt", "a\nb = 'é'".getBytes(ISO_8859_1)))
                .isInstanceOf(SyntaxError.class)
                .hasMessageStartingWith("a.bt:2:6: the file is not valid UTF-8");
    }
}
