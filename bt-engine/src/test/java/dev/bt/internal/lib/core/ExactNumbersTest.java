package dev.bt.internal.lib.core;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactNumbersTest {
    @Test
    void comparisonsAgreeWithExactArithmetic() {
        Random random = new Random(13);
        StringBuilder script = new StringBuilder(
                "fn all(a, b) { [a < b, a <= b, a == b, a >= b, a > b, match a { b => true, _ => false }] }\n");
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            long x = random.nextLong() >> random.nextInt(13);
            long near = x + random.nextInt(3) - 1;
            boolean isFloat = random.nextBoolean();
            BigDecimal y = isFloat ? new BigDecimal((double) near) : BigDecimal.valueOf(near);
            String right = isFloat ? "(" + y.toPlainString() + ".0)" : "' " + near + (i % 2 == 0 ? ".00'" : "'");
            int order = BigDecimal.valueOf(x).compareTo(y);
            String left = "(" + x + ")";
            // Through a function the types are unknown to the compiler; in place they are known.
            script.append("println all(" + left + ", " + right + ")\n");
            script.append("println [R > L, R >= L, R == L, L >= R, L > R, L == R]\n"
                    .replace("L", left)
                    .replace("R", right));
            String results = List.of(order < 0, order <= 0, order == 0, order >= 0, order > 0, order == 0)
                    .toString()
                    .replace(" ", "");
            expected.addAll(List.of(results, results));
        }
        assertThat(output(script.toString()).lines()).containsExactlyElementsOf(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '^', textBlock = """
            ['98765432109876543210' < '98765432109876543211', '-98765432109876543210' < '-98765432109876543211'] => [true,false]
            ['9'.repeat(400) < '1' + '0'.repeat(400), 9223372036854775807 < '9223372036854775808'] => [true,true]
            [2.0 ** 70 == string(2.0 ** 70), 9223372036854775807 == 2.0 ** 63, 1 == 'NaN', 0.1 == '0.1'] => [true,false,false,true]
            ['98765432109876543211', '98765432109876543210', 5].sort_by(x -> x) => [5,"98765432109876543210","98765432109876543211"]
            ['98765432109876543210', '98765432109876543211'].max() => 98765432109876543211
            Math.max('1900000000000000001', '1900000000000000002') => 1900000000000000002
            Math.min(9007199254740993, 9007199254740992.0) => 9007199254740992
            (9223372036854775807).compare('9223372036854775808') => -1
            [1900000000000000001, 1900000000000000002].unique().index_of(1900000000000000002) => 1
            [int('3.7'), int(' -3.7 '), int('1e3'), int('.5'), int('3px'), int('inf'), int('1e30')] => [3,-3,1000,0,0,0,0]
            int('9007199254740993.9') => 9007199254740993
            [number(' 3 '), float(' 2.5 '), number('-inf'), 'nan'.to_number(), number('1e999')] => [3,2.5,null,null,null]
            [Math.round(12.345, 2), Math.round(-1.005, 2), Math.round('2.50', 0), Math.round(-0.001, 2)] => [12.35,-1.01,3,0]
            [Math.round(1.5, 9999999999), Math.round(15, -9999999999), Math.round(1900000000000000015, -1)] => [1.5,0,1900000000000000020]
            [(-0.001).to_fixed(2), (-0.4).to_fixed(), (-0.0).to_exponential(1), (-0.001).format_number(2)] => ["0.00","0","0.0e0","0.00"]
            [(-0.006).to_fixed(2), (1900000000000000001).to_fixed(1)] => ["-0.01","1900000000000000001.0"]
            """)
    void givesTheExactResult(String expression, String printed) {
        assertThat(output("result = " + expression + "\nprint result")).isEqualTo(printed);
    }

    @Test
    void theWordNanCannotPassARangeCheck() {
        assertThat(failure("age = 'NaN'\nprint age < 0 || age > 150")).contains("not a number");
    }
}
