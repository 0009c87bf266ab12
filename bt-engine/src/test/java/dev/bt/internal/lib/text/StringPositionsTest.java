package dev.bt.internal.lib.text;

import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.regex.SearchMethods;
import dev.bt.internal.value.GrowingText;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StringPositionsTest {
    @Property(tries = 300, seed = "41")
    void positionsCountCodePointsInEveryFormOfString(@ForAll long seed) {
        Random random = new Random(seed);
        int[] choice = List.of("ab", "aé中", "aaaaab😀")
                .get(random.nextInt(3))
                .codePoints()
                .toArray();
        int[] codePoints = random.ints(1 + random.nextInt(600), 0, choice.length)
                .map(i -> choice[i])
                .toArray();
        String plain = new String(codePoints, 0, codePoints.length);
        CharSequence growing = (CharSequence) GrowingText.concat(plain, "");
        GrowingText.concat(growing, "a later tail");
        for (CharSequence text : List.of(plain, growing)) {
            int from = random.nextInt(codePoints.length);
            int to = from + random.nextInt(codePoints.length - from + 1);
            String part = new String(codePoints, from, to - from);
            assertThat(StringMethods.len(text)).isEqualTo(codePoints.length);
            assertThat(StringMethods.charAt(text, from)).isEqualTo(Character.toString(codePoints[from]));
            assertThat(StringMethods.charAt(text, codePoints.length)).isNull();
            assertThat(StringMethods.slice(text, from, to)).isEqualTo(part);
            assertThat(StringMethods.substr(text, from - (long) codePoints.length, to - (long) from))
                    .isEqualTo(part);
            assertThat(SearchMethods.endsWith(text, part)).isEqualTo(plain.endsWith(part));
            assertThat(SearchMethods.indexOf(plain, part)).isEqualTo(plain.codePointCount(0, plain.indexOf(part)));
            assertThat(SearchMethods.lastIndexOf(plain, part))
                    .isEqualTo(plain.codePointCount(0, plain.lastIndexOf(part)));
        }
    }

    @Test
    void aPositionThatASearchGivesWorksInSlice() {
        assertThat(output("s = 'é😀=1'\nprint [s.index_of('='), s.search(/[=]/), s.slice(s.last_index_of('='))]"))
                .isEqualTo("[2,2,\"=1\"]");
    }
}
