package dev.bt.internal.lib.math;

import static dev.bt.internal.exec.ops.Arithmetic.wholeIfPossible;
import static dev.bt.internal.lib.math.Numbers.result;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ops.Arithmetic;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.math.RoundingMode;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The {@code Math} object. The functions that loops call most also have a path that boxes nothing. */
public final class MathObject extends LibraryValue {
    @Builtin(name = "Math", doc = """
            Numeric functions, and the constants `PI`, `TAU`, `E`, `SQRT2`, `SQRT1_2`, `LN2`, `LN10`, `LOG2E` and \
            `LOG10E`. A whole result that fits is an Int. A result outside a function's domain is `NaN`. `abs`, `min`, \
            `max`, `clamp`, `floor`, `ceil`, `round` and `trunc` keep a Decimal one; the rest take it as a Float.""", example = "print Math.PI", prints = "3.141592653589793")
    public static final MathObject MATH = new MathObject();

    private static final Map<String, Double> CONSTANTS = Map.of(
            "PI",
            Math.PI,
            "TAU",
            2 * Math.PI,
            "E",
            Math.E,
            "SQRT2",
            Math.sqrt(2),
            "SQRT1_2",
            Math.sqrt(0.5),
            "LN2",
            Numbers.LN2,
            "LN10",
            2.302585092994046,
            "LOG2E",
            1.4426950408889634,
            "LOG10E",
            0.4342944819032518);

    private MathObject() {}

    @Override
    public String typeName() {
        return "Math";
    }

    @Override
    public String text() {
        return "Math";
    }

    @Override
    public @Nullable Object property(String name) {
        return CONSTANTS.get(name);
    }

    @Override
    public UnknownName unknownName() {
        return UnknownName.EMPTY_UNLESS_TYPO;
    }

    @Builtin(name = "abs", doc = "`x` without its sign.", example = "print Math.abs(-7)", prints = "7")
    public Object abs(Object x) {
        if (x instanceof Decimal decimal) {
            return Decimal.of(decimal.toBigDecimal().abs());
        }
        return x instanceof Long n && n != Long.MIN_VALUE ? (Object) Math.abs(n) : result(Math.abs(Values.toFloat(x)));
    }

    @FastPath("abs")
    public Object abs(Object x, long bits, Run run) {
        if (x == Tag.INT && bits != Long.MIN_VALUE) {
            return run.ofInt(Math.abs(bits));
        }
        return Tag.isNumber(x) ? wholeIfPossible(Math.abs(Values.toFloat(x, bits)), run) : run.unboxed(abs(x));
    }

    @Builtin(
            name = "min",
            doc = "The least argument, leaving out `NaN`.",
            example = "print Math.min(4, 1.5, 9)",
            prints = "1.5")
    public Object min(Object x, Object... others) {
        return Numbers.extreme(x, others, true);
    }

    @FastPath("min")
    public Object min(Object a, long aBits, Object b, long bBits, Run run) {
        if (a == Tag.INT && b == Tag.INT) {
            return run.ofInt(Math.min(aBits, bBits));
        }
        double least = Math.min(Values.toFloat(a, aBits), Values.toFloat(b, bBits));
        return Math.abs(least) < 0x1p53 && Tag.isNumber(a) && Tag.isNumber(b)
                ? wholeIfPossible(least, run)
                : run.unboxed(min(Tag.box(a, aBits), Tag.box(b, bBits)));
    }

    @Builtin(
            name = "max",
            doc = "The greatest argument, leaving out `NaN`.",
            example = "print Math.max(4, 1.5, 9)",
            prints = "9")
    public Object max(Object x, Object... others) {
        return Numbers.extreme(x, others, false);
    }

    @FastPath("max")
    public Object max(Object a, long aBits, Object b, long bBits, Run run) {
        if (a == Tag.INT && b == Tag.INT) {
            return run.ofInt(Math.max(aBits, bBits));
        }
        double most = Math.max(Values.toFloat(a, aBits), Values.toFloat(b, bBits));
        return Math.abs(most) < 0x1p53 && Tag.isNumber(a) && Tag.isNumber(b)
                ? wholeIfPossible(most, run)
                : run.unboxed(max(Tag.box(a, aBits), Tag.box(b, bBits)));
    }

    @Builtin(
            name = "clamp",
            doc = "The number nearest to `x` from `low` to `high`. It is a fault if `low` is above `high`.",
            example = "print Math.clamp(15, 1, 10)",
            prints = "10")
    public Object clamp(Object x, Object low, Object high) {
        Object value = Numbers.exact(x);
        Object least = Numbers.exact(low);
        Object most = Numbers.exact(high);
        if (Numbers.isLess(most, least)) {
            throw new Fault("clamp() needs 'low' to be at most 'high', found " + Values.text(least) + " and "
                    + Values.text(most));
        }
        return Numbers.isLess(value, least) ? least : Numbers.isLess(most, value) ? most : value;
    }

    @Builtin(
            name = "sign",
            doc = "-1 for a negative number, 1 for a positive one, and otherwise 0.",
            example = "print Math.sign(-0.1)",
            prints = "-1")
    public long sign(double x) {
        return (long) Math.signum(x);
    }

    @Builtin(
            name = "pow",
            doc = "`x` to the power `y`. With two Ints it is exact as long as the result fits an Int.",
            example = "print Math.pow(3, 39)",
            prints = "4052555153018976267")
    public Object pow(Object x, Object y) {
        double power = Arithmetic.power(Values.toFloat(x), Values.toFloat(y));
        return x instanceof Long base && y instanceof Long exponent && Arithmetic.isIntPower(exponent, power)
                ? (Object) Arithmetic.intPower(base, exponent)
                : result(power);
    }

    @FastPath("pow")
    public Object pow(Object x, long xBits, Object y, long yBits, Run run) {
        double power = Arithmetic.power(Values.toFloat(x, xBits), Values.toFloat(y, yBits));
        return x == Tag.INT && y == Tag.INT && Arithmetic.isIntPower(yBits, power)
                ? run.ofInt(Arithmetic.intPower(xBits, yBits))
                : wholeIfPossible(power, run);
    }

    @Builtin(
            name = "random",
            doc = "A random Float from 0 up to, but not including, 1. For secrets use `crypto.random_bytes`.",
            example = "print Math.random() < 1",
            prints = "true")
    public double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Builtin(name = "floor", doc = "`x` rounded down.", example = "print Math.floor(-1.5)", prints = "-2")
    public Object floor(Object x) {
        if (x instanceof Decimal decimal) {
            return decimal.rounded(0, RoundingMode.FLOOR);
        }
        return x instanceof Long ? x : result(Math.floor(Values.toFloat(x)));
    }

    @FastPath("floor")
    public Object floor(Object x, long bits, Run run) {
        if (x == Tag.FLOAT) {
            return wholeIfPossible(Math.floor(Double.longBitsToDouble(bits)), run);
        }
        return x == Tag.INT ? run.ofInt(bits) : run.unboxed(floor(x));
    }

    @Builtin(name = "ceil", doc = "`x` rounded up.", example = "print Math.ceil(1.2)", prints = "2")
    public Object ceil(Object x) {
        if (x instanceof Decimal decimal) {
            return decimal.rounded(0, RoundingMode.CEILING);
        }
        return x instanceof Long ? x : result(Math.ceil(Values.toFloat(x)));
    }

    @FastPath("ceil")
    public Object ceil(Object x, long bits, Run run) {
        if (x == Tag.FLOAT) {
            return wholeIfPossible(Math.ceil(Double.longBitsToDouble(bits)), run);
        }
        return x == Tag.INT ? run.ofInt(bits) : run.unboxed(ceil(x));
    }

    @Builtin(
            name = "round",
            doc = "`x` rounded to `places` decimals, or to tens for -1, and so on. A half goes away from zero.",
            example = "print [Math.round(-2.5), Math.round(1.005, 2), Math.round(1250, -2)]",
            prints = "[-3,1.01,1300]")
    public Object round(Object x, @Default("0") long places) {
        if (places != 0) {
            return Numbers.round(x, places);
        }
        if (x instanceof Decimal decimal) {
            return decimal.rounded(0, RoundingMode.HALF_UP);
        }
        return x instanceof Long ? x : result(Numbers.round(Values.toFloat(x)));
    }

    @FastPath("round")
    public Object round(Object x, long bits, Run run) {
        if (x == Tag.FLOAT) {
            return wholeIfPossible(Numbers.round(Double.longBitsToDouble(bits)), run);
        }
        return x == Tag.INT ? run.ofInt(bits) : run.unboxed(round(x, 0));
    }

    @Builtin(name = "trunc", doc = "`x` without its fraction.", example = "print Math.trunc(-1.5)", prints = "-1")
    public Object trunc(Object x) {
        if (x instanceof Decimal decimal) {
            return decimal.rounded(0, RoundingMode.DOWN);
        }
        return x instanceof Long ? x : result(Numbers.trunc(Values.toFloat(x)));
    }

    @FastPath("trunc")
    public Object trunc(Object x, long bits, Run run) {
        if (x == Tag.FLOAT) {
            return wholeIfPossible(Numbers.trunc(Double.longBitsToDouble(bits)), run);
        }
        return x == Tag.INT ? run.ofInt(bits) : run.unboxed(trunc(x));
    }

    @Builtin(name = "sqrt", doc = "The square root.", example = "print Math.sqrt(6.25)", prints = "2.5")
    public Object sqrt(double x) {
        return result(Math.sqrt(x));
    }

    @FastPath("sqrt")
    public Object sqrt(Object x, long bits, Run run) {
        return wholeIfPossible(Math.sqrt(Values.toFloat(x, bits)), run);
    }

    @Builtin(name = "cbrt", doc = "The cube root.", example = "print Math.cbrt(-64)", prints = "-4")
    public Object cbrt(double x) {
        return result(Math.cbrt(x));
    }

    @Builtin(
            name = "hypot",
            doc = "The distance from the origin to the point (`x`, `y`).",
            example = "print Math.hypot(3, 4)",
            prints = "5")
    public Object hypot(double x, double y) {
        return result(Math.hypot(x, y));
    }

    @Builtin(name = "exp", doc = "e to the power `x`.", example = "print Math.exp(0)", prints = "1")
    public Object exp(double x) {
        return result(Math.exp(x));
    }

    @FastPath("exp")
    public Object exp(Object x, long bits, Run run) {
        return wholeIfPossible(Math.exp(Values.toFloat(x, bits)), run);
    }

    @Builtin(name = "exp2", doc = "2 to the power `x`.", example = "print Math.exp2(10)", prints = "1024")
    public Object exp2(double x) {
        return result(Math.pow(2, x));
    }

    @Builtin(name = "expm1", doc = "`exp(x) - 1`, accurate near zero.", example = "print Math.expm1(0)", prints = "0")
    public Object expm1(double x) {
        return result(Math.expm1(x));
    }

    @Builtin(name = "ln", doc = "The natural logarithm.", example = "print Math.ln(1)", prints = "0")
    public Object ln(double x) {
        return result(Math.log(x));
    }

    @FastPath("ln")
    public Object ln(Object x, long bits, Run run) {
        return wholeIfPossible(Math.log(Values.toFloat(x, bits)), run);
    }

    @Builtin(
            name = "log",
            doc = "The logarithm to `base`, which is required.",
            example = "print Math.log(4, 2)",
            prints = "2")
    public Object log(double x, double base) {
        return result(Math.log(x) / Math.log(base));
    }

    @Builtin(name = "log2", doc = "The logarithm to base 2.", example = "print Math.log2(4096)", prints = "12")
    public Object log2(double x) {
        return result(Numbers.log2(x));
    }

    @Builtin(name = "log10", doc = "The logarithm to base 10.", example = "print Math.log10(1000)", prints = "3")
    public Object log10(double x) {
        return result(Math.log10(x));
    }

    @Builtin(name = "log1p", doc = "`ln(1 + x)`, accurate near zero.", example = "print Math.log1p(0)", prints = "0")
    public Object log1p(double x) {
        return result(Math.log1p(x));
    }

    @Builtin(name = "sin", doc = "The sine of an angle in radians.", example = "print Math.sin(0)", prints = "0")
    public Object sin(double x) {
        return result(Math.sin(x));
    }

    @FastPath("sin")
    public Object sin(Object x, long bits, Run run) {
        return wholeIfPossible(Math.sin(Values.toFloat(x, bits)), run);
    }

    @Builtin(name = "cos", doc = "The cosine of an angle in radians.", example = "print Math.cos(0)", prints = "1")
    public Object cos(double x) {
        return result(Math.cos(x));
    }

    @FastPath("cos")
    public Object cos(Object x, long bits, Run run) {
        return wholeIfPossible(Math.cos(Values.toFloat(x, bits)), run);
    }

    @Builtin(name = "tan", doc = "The tangent of an angle in radians.", example = "print Math.tan(0)", prints = "0")
    public Object tan(double x) {
        return result(Math.tan(x));
    }

    @Builtin(
            name = "asin",
            doc = "The angle, in radians, whose sine is `x`.",
            example = "print Math.asin(0)",
            prints = "0")
    public Object asin(double x) {
        return result(Math.asin(x));
    }

    @Builtin(
            name = "acos",
            doc = "The angle, in radians, whose cosine is `x`.",
            example = "print Math.acos(1)",
            prints = "0")
    public Object acos(double x) {
        return result(Math.acos(x));
    }

    @Builtin(
            name = "atan",
            doc = "The angle, in radians, whose tangent is `x`.",
            example = "print Math.atan(0)",
            prints = "0")
    public Object atan(double x) {
        return result(Math.atan(x));
    }

    @Builtin(
            name = "atan2",
            doc = "The angle, in radians, from the x axis to the point (`x`, `y`).",
            example = "print Math.atan2(0, -1)",
            prints = "3.141592653589793")
    public Object atan2(double y, double x) {
        return result(Math.atan2(y, x));
    }

    @Builtin(name = "sinh", doc = "The hyperbolic sine.", example = "print Math.sinh(0)", prints = "0")
    public Object sinh(double x) {
        return result(Math.sinh(x));
    }

    @Builtin(name = "cosh", doc = "The hyperbolic cosine.", example = "print Math.cosh(0)", prints = "1")
    public Object cosh(double x) {
        return result(Math.cosh(x));
    }

    @Builtin(name = "tanh", doc = "The hyperbolic tangent.", example = "print Math.tanh(0)", prints = "0")
    public Object tanh(double x) {
        return result(Math.tanh(x));
    }

    @Builtin(name = "asinh", doc = "The inverse of `sinh`.", example = "print Math.asinh(0)", prints = "0")
    public Object asinh(double x) {
        return result(Numbers.asinh(x));
    }

    @Builtin(name = "acosh", doc = "The inverse of `cosh`.", example = "print Math.acosh(1)", prints = "0")
    public Object acosh(double x) {
        return result(Numbers.acosh(x));
    }

    @Builtin(name = "atanh", doc = "The inverse of `tanh`.", example = "print Math.atanh(0)", prints = "0")
    public Object atanh(double x) {
        return result(Numbers.atanh(x));
    }

    @Builtin(name = "rad", doc = "Degrees as radians.", example = "print Math.rad(180)", prints = "3.141592653589793")
    public Object rad(double x) {
        return result(x * (Math.PI / 180));
    }

    @Builtin(name = "deg", doc = "Radians as degrees.", example = "print Math.deg(Math.PI)", prints = "180")
    public Object deg(double x) {
        return result(x * (180 / Math.PI));
    }
}
