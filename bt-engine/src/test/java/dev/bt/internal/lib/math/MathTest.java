package dev.bt.internal.lib.math;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MathTest {
    @Test
    void intsBeyondDoublePrecisionStayExact() {
        assertThat(output("""
                n = 9007199254740993
                print [Math.abs(-n), Math.floor(n), Math.ceil(n), Math.round(n), Math.trunc(n), Math.pow(n, 1), n ** 1,
                    Math.max(n - 1, n), Math.max(1, n - 1, n), Math.min(n + 1, n), Math.min(n, 10.0 ** 30),
                    Math.clamp(n + 1, 0, n)].every(x -> x === n)
                """)).isEqualTo("true");
    }

    @Test
    void theLeastIntHasNoIntAsItsSize() {
        assertThat(output("print Math.abs(-9223372036854775807 - 1) > 0")).isEqualTo("true");
    }

    @Test
    void theLargestNumberBelowAHalfRoundsDown() {
        assertThat(output("print Math.round(0.49999999999999994)")).isEqualTo("0");
    }

    @Test
    void notANumberIsPassedOver() {
        assertThat(output("x = Math.sqrt(-1)\nprintln Math.max(2, x)\nprintln Math.min(x, x)\nprint Math.pow(1, x)"))
                .isEqualTo("2\ninf\n1");
    }

    @Test
    void randomNumbersDifferWithinOneTickOfTheClock() {
        assertThat(output("seen = {}\nfor 1000 { seen[string(Math.random())] = 1 }\nprint seen.keys().len()"))
                .isEqualTo("1000");
    }

    @Test
    void aMistypedFunctionIsNamed() {
        assertThat(failure("Math.sqr(4)")).contains("sqr", "sqrt");
    }

    @Property(seed = "1", tries = 500)
    void powersOfIntsAreExactWhereTheyFit(
            @ForAll @IntRange(min = -3000, max = 3000) int base, @ForAll @IntRange(max = 70) int exponent) {
        BigInteger exact = BigInteger.valueOf(base).pow(exponent);
        Object power = MathObject.MATH.pow((long) base, (long) exponent);
        assertThat(power)
                .isEqualTo(exact.bitLength() < 64 ? (Object) exact.longValue() : (Object) Math.pow(base, exponent));
    }

    @Test
    void everyPowerOfTwoHasAWholeLogarithm() {
        for (int exponent = -1074; exponent < 1024; exponent++) {
            assertThat(MathObject.MATH.log2(Math.scalb(1.0, exponent))).isEqualTo((long) exponent);
        }
    }
}
