package dev.bt.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.internal.render.html.Entities;
import dev.bt.spi.value.Fault;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class Utf8BufferTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "a", "&", "<", "'", "\0", "?", "|", "\u007f", "\u0080", "é", "\u0800", "日", "😀", "\ud83d")
                .list()
                .ofMinSize(1)
                .ofMaxSize(300)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void escapedTextFillsALimitToTheByte(@ForAll("texts") String text) {
        byte[] expected = Entities.escape(text).getBytes(UTF_8);
        Utf8Buffer exact = new Utf8Buffer(expected.length);

        exact.appendEscaped(text);

        assertThat(exact.copyFrom(0).array()).isEqualTo(expected);
        assertThatThrownBy(() -> new Utf8Buffer(expected.length - 1).appendEscaped(text))
                .isInstanceOf(Fault.class);
    }

    @Property(seed = "2", tries = 300)
    void textAndNumbersAreEncodedAsTheJdkDoesIt(@ForAll("texts") String text, @ForAll long big, @ForAll int small) {
        Utf8Buffer buffer = new Utf8Buffer(Long.MAX_VALUE);

        buffer.append(big);
        buffer.append(text);
        buffer.append(small);

        assertThat(buffer.copyFrom(0).array()).isEqualTo((big + text + small).getBytes(UTF_8));
    }
}
