package dev.bt.internal.lib.text;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.decimal.NumberRounding;
import dev.bt.internal.value.NumberSyntax;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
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

    @Property(tries = 5000, seed = "33")
    void formatNumberAndRoundTreatANumberAsItsText(@ForAll long seed) {
        Random random = new Random(seed);
        long whole = random.nextLong() >> random.nextInt(64);
        double number = whole / Math.pow(random.nextBoolean() ? 10 : 2, random.nextInt(8));
        BigDecimal spelled = new BigDecimal(NumberSyntax.text(number));
        int digits = random.nextInt(12);
        assertThat(NumberText.grouped(number, digits, ",")).isEqualTo(grouped(spelled, digits));
        assertThat(NumberText.grouped(spelled, digits, ",")).isEqualTo(grouped(spelled, digits));
        assertThat(NumberText.grouped(whole, digits, ",")).isEqualTo(grouped(BigDecimal.valueOf(whole), digits));
        for (String mode : new String[] {"half_up", "half_even", "floor"}) {
            BigDecimal rounded = spelled.setScale(digits, RoundingMode.valueOf(mode.toUpperCase(Locale.ROOT)));
            assertThat(NumberRounding.round(number, digits, mode)).isEqualTo(Double.valueOf(rounded.toString()));
        }
    }

    private static String grouped(BigDecimal number, int digits) {
        DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.ROOT));
        format.setMinimumFractionDigits(digits);
        return format.format(number.setScale(digits, RoundingMode.HALF_UP));
    }

    @Property(tries = 5000, seed = "34")
    void textIsReadAsTheJdkReadsIt(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(Long.toString(random.nextLong() >>> (1 + random.nextInt(63))));
        if (random.nextInt(4) > 0) {
            text.insert(random.nextInt(text.length() + 1), '.');
        }
        text.insert(0, new String[] {"", "", "-", "+", "-0"}[random.nextInt(5)]);
        text.append(random.nextInt(4) == 0 ? "e" + random.nextInt(-330, 330) : "");
        assertThat(NumberSyntax.parseFloat(text.toString())).isEqualTo(Double.valueOf(text.toString()));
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
