package dev.bt.internal.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class EntitiesTest {
    @Property(seed = "1", tries = 300)
    void aValueOfAnyLengthIsEscapedWhole(
            @ForAll("pieces") List<String> pieces,
            @ForAll @IntRange(max = 5000) int plainStart,
            @ForAll @IntRange(min = 1, max = 2000) int times) {
        String text = "a".repeat(plainStart) + String.join("", pieces).repeat(times);
        assertThat(Entities.escapeAsValue(text))
                .isEqualTo(text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;")
                        .replace("'", "&#39;"));
    }

    @Provide
    Arbitrary<List<String>> pieces() {
        return Arbitraries.of("&", "<", ">", "\"", "'", "=", "tea ", "é", "語", "😀")
                .list()
                .ofMaxSize(8);
    }
}
