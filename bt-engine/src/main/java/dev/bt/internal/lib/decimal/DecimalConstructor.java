package dev.bt.internal.lib.decimal;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.spi.value.Nil;

/** The global {@code decimal}. */
public final class DecimalConstructor {
    private DecimalConstructor() {}

    @Builtin(name = "decimal", added = true, doc = """
            An [exact number](../data.md#decimals), for money. It is made from a String, an Int, a Decimal, or a Float \
            as that prints. Anything that is no number gives `null`.""", example = "print decimal('19.90') * 3", prints = "59.70")
    public static Object decimal(@Default(Default.EMPTY) Object value) {
        Decimal decimal = Decimal.from(value);
        return decimal != null ? decimal : Nil.NULL;
    }
}
