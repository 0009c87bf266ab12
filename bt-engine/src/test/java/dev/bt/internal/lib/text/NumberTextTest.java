package dev.bt.internal.lib.text;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.value.NumberSyntax;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberTextTest {
    @Property(tries = 3000, seed = "31")
    void floatTextIsTheShortestPositionalTextThatReadsBack(@ForAll long seed) {
        Random random = new Random(seed);
        double number = random.nextBoolean()
                ? Double.longBitsToDouble(random.nextLong() >>> 2)
                : random.nextInt() / Math.pow(10, random.nextInt(12));
        String text = NumberSyntax.text(number);
        assertThat(text).matches("-?(0|[1-9][0-9]*)(\\.[0-9]*[1-9])?");
        assertThat(NumberSyntax.parseFloat(text)).isEqualTo(number);
        int digits = new BigDecimal(text).stripTrailingZeros().precision();
        if (digits > 1) {
            assertThat(new BigDecimal(number).round(new MathContext(digits - 1)).doubleValue())
                    .isNotEqualTo(number);
        }
    }

    @Property(tries = 3000, seed = "32")
    void toFixedRoundsTheExactValue(@ForAll long seed) {
        Random random = new Random(seed);
        double number = (random.nextLong() >>> (1 + random.nextInt(63)))
                / Math.pow(random.nextBoolean() ? 10 : 2, random.nextInt(8));
        int digits = random.nextInt(12);
        assertThat(NumberText.fixed(number, digits))
                .isEqualTo(new BigDecimal(number)
                        .setScale(digits, RoundingMode.HALF_EVEN)
                        .toPlainString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            (1234567).format_number()                   | 1,234,567
            (2.5).format_number()                       | 3
            (-1234.125).format_number(2, ' ')           | -1 234.13
            (1.005).format_number(2)                    | 1.01
            (999.999).format_number(2, '')              | 1000.00
            (1234.5).format_number(2, '.')              | 1.234,50
            (-0.001).format_number(2)                   | 0.00
            (9007199254740993).format_number()          | 9,007,199,254,740,993
            '12345678901234567890.125'.format_number(2) | 12,345,678,901,234,567,890.13
            '1e3'.format_number()                       | 1,000
            (9.99).to_exponential(1)                    | 1.0e1
            (0.5).to_fixed(70000).len()                 | 70002
            (-35).to_radix(36)                          | -z
            (-1).to_radix(16)                           | ffffffffffffffff
            (4294967361).to_char()                      | null
            '41 zz'.parse_radix_str(16)                 | null
            '٣'.parse_radix_int()                       | null
            (9007199254740993).compare(9007199254740992.0) | 1
            """)
    void gives(String expression, String expected) {
        assertThat(output("x = " + expression + "\nprint x")).isEqualTo(expected);
    }

    @Test
    void badArgumentsAreNamed() {
        assertThat(failure("'1'.parse_radix_int(37)")).contains("radix from 2 to 36");
        assertThat(failure("x = 1\nx.to_radix(1)")).contains("radix from 2 to 36");
        assertThat(failure("'abc'.format_number()")).contains("spells a number");
    }
}
