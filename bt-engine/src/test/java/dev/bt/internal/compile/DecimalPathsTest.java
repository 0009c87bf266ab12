package dev.bt.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** However the compiler holds a Decimal, it computes what {@link BigDecimal} does. */
class DecimalPathsTest {
    /** Each prints {@code A OP B OP2 C}, taken from left to right. */
    private static final List<String> PATHS = List.of(
            "println((A OP B) THEN C)",
            "x = A; y = B; z = C; println((x OP y) THEN z)",
            "call(fn() { let x = A; let y = B; let z = C; println((x OP y) THEN z) })",
            "call(fn(x, y, z) { println((x OP y) THEN z) }, A, B, C)",
            "call(fn(x) { println((x OP B) THEN C) }, A)",
            "call(fn(y) { let t = A OP y; println(t THEN C) }, B)",
            "call(fn(x) { let step = fn(y) { x OP= y }; step(B); x THEN= C; println x }, A)",
            "x = A; for i in 2 { if i == 0 { x OP= B } else { x THEN= C } }; println x",
            "call(fn(y) { let x = 1.5; for i in 3 { x = if i == 0 { A } elseif i == 1 { x OP y } else { x THEN C } }; println x }, B)",
            "call(fn(o) { o.v OP= o.w; o.v THEN= C; println o.v }, {v: A, w: B})",
            "call(fn(a) { a[0] OP= a[1]; a[0] THEN= a[2]; println a[0] }, [A, B, C])",
            "call(fn(y) { let a = [1.5, 2.5]; a[0] = A; a[0] OP= y; println(a[0] THEN C) }, B)",
            "call(fn(x) { try { x OP= B; throw 1 } catch e { x THEN= C }; println x }, A)");

    private record Operand(String source, BigDecimal value) {}

    @Property(seed = "16", tries = 60, shrinking = ShrinkingMode.OFF)
    void everyPathAgreesWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder program = new StringBuilder();
        StringBuilder expected = new StringBuilder();
        for (String path : PATHS) {
            boolean isLeft = random.nextBoolean();
            Operand a = isLeft ? decimal(random) : any(random);
            Operand b = isLeft ? any(random) : decimal(random);
            Operand c = any(random);
            char first = "+-*/%".charAt(random.nextInt(5));
            char then = "+-*/%".charAt(random.nextInt(5));
            program.append(path.replace("THEN", "" + then)
                            .replace("OP", "" + first)
                            .replace("A", a.source)
                            .replace("B", b.source)
                            .replace("C", c.source))
                    .append('\n');
            expected.append(apply(apply(a.value, first, b.value), then, c.value).toPlainString())
                    .append('\n');
        }
        Operand a = decimal(random);
        Operand b = random.nextBoolean() ? any(random) : new Operand(a.source + " * decimal('1.0')", a.value);
        int order = a.value.compareTo(b.value);
        program.append("""
                call(fn(x, y) {
                    println [x < y, x <= y, y < x, y <= x, x == y, y != x, x + 0 > y * 1].join(', ')
                    let o = {v: x}
                    let a = [x]
                    for i in 3 { x++; o.v--; ++a[0] }
                    println [x--, x, o.v, -a[0]].join(', ')
                }, %s, %s)
                """.formatted(a.source, b.source));
        BigDecimal three = BigDecimal.valueOf(3);
        expected.append("%s, %s, %s, %s, %s, %s, %s\n"
                .formatted(order < 0, order <= 0, order > 0, order >= 0, order == 0, order != 0, order > 0));
        expected.append("%s, %s, %s, %s\n"
                .formatted(
                        a.value.add(three).toPlainString(),
                        a.value.add(BigDecimal.valueOf(2)).toPlainString(),
                        a.value.subtract(three).toPlainString(),
                        a.value.add(three).negate().toPlainString()));
        for (String whole : List.of(program.toString(), "fn all() {\n" + program + "}\nall()")) {
            for (int weight : List.of(EquivalenceTest.WHOLE, EquivalenceTest.SHREDDED)) {
                assertThat(EquivalenceTest.run(whole, weight)).as(whole).isEqualTo(expected.toString());
            }
        }
    }

    private static BigDecimal apply(BigDecimal x, char operator, BigDecimal y) {
        return switch (operator) {
            case '+' -> x.add(y);
            case '-' -> x.subtract(y);
            case '*' -> x.multiply(y);
            case '/' -> x.divide(y, MathContext.DECIMAL128);
            default -> x.remainder(y);
        };
    }

    private static Operand decimal(Random random) {
        BigDecimal value = BigDecimal.valueOf((random.nextLong() >> random.nextInt(60)) | 1, random.nextInt(22));
        return new Operand("decimal('" + value.toPlainString() + "')", value);
    }

    /** Never zero, so that it can divide. */
    private static Operand any(Random random) {
        int kind = random.nextInt(3);
        if (kind == 0) {
            return decimal(random);
        }
        long digits = (random.nextLong() >> (kind == 1 ? 1 + random.nextInt(60) : 40)) | 1;
        BigDecimal value = BigDecimal.valueOf(digits, kind == 1 ? 0 : 3).stripTrailingZeros();
        value = value.setScale(Math.max(0, value.scale()));
        return new Operand("(" + value.toPlainString() + ")", value);
    }

    @Test
    void aLoopWithACopyForFloatsServesEveryOtherType() {
        String program = """
                fn walk(x, step) {
                    let total = 0.0
                    for i in 9 {
                        if i == 1 { continue }
                        if total > 5 { break }
                        total += x * step
                        x = x + step
                    }
                    `${type(total)} ${total} ${x}`
                }
                fn settled(x) {
                    let n = 1
                    let flag = true
                    let text = 'a'
                    while n < 4 { n = n * x + 0.5; flag = flag + x; text = text + x }
                    `${n} ${flag} ${text}`
                }
                for pair in [[1.5, 0.5], [1, 2], [1.5, 2], [decimal('1.50'), 0.5], [true, 0.5]] { println walk(pair[0], pair[1]) }
                print settled(1.5) + ', ' + settled(decimal('2.0'))
                """;
        for (int weight : List.of(EquivalenceTest.WHOLE, EquivalenceTest.SHREDDED)) {
            assertThat(EquivalenceTest.run(program, weight)).isEqualTo("""
                    Float 6.25 4
                    Float 8 5
                    Float 10 5.5
                    Decimal 6.250 4.00
                    Float 6.75 4
                    5.75 5.5 a1.51.51.5, 5.50 5.0 a2.02.0""");
        }
    }
}
