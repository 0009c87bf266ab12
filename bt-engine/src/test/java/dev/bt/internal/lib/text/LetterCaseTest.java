package dev.bt.internal.lib.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LetterCaseTest {
    @Test
    void aSigmaDependsOnItsPlaceInTheWord() {
        assertThat(LetterCase.LOWER.of("ΟΔΟΣ ΣΑΣ. Σ 𐐀İ ".repeat(300))).isEqualTo("οδος σας. σ 𐐨i\u0307 ".repeat(300));
    }

    @Test
    void everyCharacterAloneMapsAsInTheJdkBothAtFirstAndOnceItIsKnown() {
        for (int round = 0; round < 2; round++) {
            for (int c = 0; c <= Character.MAX_VALUE; c++) {
                assertAsInTheJdk(Character.toString(c));
            }
        }
    }

    @Property(tries = 200, seed = "43")
    void textOfAnyLengthMapsAsInTheJdk(@ForAll long seed) {
        Random random = new Random(seed);
        int[] letters = "abC \0éÉßÿµŉİıяЖǅ中ｚ𐐨😀\ud800".codePoints().toArray();
        int usual = 1 + random.nextInt(letters.length);
        int[] text = random.ints(random.nextInt(random.nextBoolean() ? 80 : 10_000), 0, usual)
                .map(i -> letters[i])
                .toArray();
        assertAsInTheJdk(new String(text, 0, text.length));
    }

    private static void assertAsInTheJdk(String text) {
        assertThat(LetterCase.UPPER.of(text)).isEqualTo(text.toUpperCase(Locale.ROOT));
        assertThat(LetterCase.LOWER.of(text)).isEqualTo(text.toLowerCase(Locale.ROOT));
    }
}
