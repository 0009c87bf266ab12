package dev.bt.internal.lib.core;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.internal.lib.array.ObjectMethods;
import dev.bt.internal.lib.text.Characters;
import dev.bt.internal.lib.text.NumberMethods;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** The global functions that convert and test values. */
public final class Conversions {
    @Builtin(
            name = "JSON_PRETTY",
            doc = "Asks `json()` and `to_string()` for indented JSON.",
            example = "print [1].to_string(JSON_PRETTY)",
            prints = "[\n  1\n]")
    public static final String JSON_PRETTY = JsonWriter.PRETTY;

    private Conversions() {}

    @Builtin(name = "type", doc = "The name of the value's type.", example = "print type(1.5)", prints = "Float")
    public static String type(@Default(Default.EMPTY) Object value) {
        return Values.typeName(value);
    }

    @Builtin(
            name = "bool",
            doc = "Whether a condition would take the value as true.",
            example = "print [bool('0'), bool([])]",
            prints = "[true,false]")
    public static boolean bool(@Default("false") boolean value) {
        return value;
    }

    @Builtin(
            name = "int",
            doc = "The value as an Int. A fraction is dropped. A String may have white space around its number,"
                    + " and gives 0 if it spells none that an Int holds.",
            example = "print [int(-2.9), int(' 42'), int('3.7'), int('7px')]",
            prints = "[-2,42,3,0]")
    public static long toInt(@Default("0") long value) {
        return value;
    }

    @Builtin(
            name = "float",
            doc = "The value as a Float, or 0 if it spells no number.",
            example = "print float('2.5e1')",
            prints = "25")
    public static double toFloat(@Default("0") double value) {
        return value;
    }

    @Builtin(
            name = "number",
            doc = "The value as an Int or a Float, whichever it spells, or `null` if it is neither. Use it to"
                    + " check input: white space around the number is ignored, and `'NaN'` and `'inf'` give `null`.",
            example = "print [number('7'), number('7.5'), number('7px')]",
            prints = "[7,7.5,null]")
    public static Object number(@Default(Default.EMPTY) Object value) {
        return NumberMethods.numberOf(value);
    }

    @Builtin(
            name = "string",
            doc = "The value as text. Arrays and objects give JSON, and `empty` gives `''`.",
            example = "print string(12).len()",
            prints = "2")
    public static CharSequence string(@Default("") CharSequence value) {
        return value;
    }

    @FastPath("string")
    public static CharSequence string(Object ref, long bits) {
        return Tag.isNumber(ref) ? Values.text(ref, bits) : Values.chars(ref);
    }

    @Builtin(
            name = "array",
            doc = "An array as it is, an object's values, a String's characters, `[]` for `null` and `empty`, and"
                    + " `[value]` for the rest.",
            example = "print [array('hi'), array({a: 1}), array(5)]",
            prints = "[[\"h\",\"i\"],[1],[5]]")
    public static BtArray array(@Default(Default.EMPTY) Object value) {
        if (value instanceof BtArray array) {
            return array;
        } else if (LibraryValues.asObject(value) instanceof BtObject object) {
            return ObjectMethods.values(object);
        } else if (Values.isString(value)) {
            return Characters.of(value.toString());
        }
        return value instanceof Nil ? new BtArray() : BtArray.of(value);
    }

    @Builtin(
            name = "object",
            doc = "An object as it is, an array's elements under their indexes, and `{value: value}` for the rest.",
            example = "print object(['x'])",
            prints = "{\"0\":\"x\"}")
    public static BtObject object(@Nullable Object value) {
        if (value != null && LibraryValues.asObject(value) instanceof BtObject object) {
            return object;
        }
        BtObject object = new BtObject();
        if (value instanceof BtArray array) {
            for (int i = 0; i < array.size(); i++) {
                object.store(object.slotFor(i), array.ref(i), array.bits(i));
            }
        } else if (value != null) {
            object.put("value", value);
        }
        return object;
    }

    @Builtin(
            name = "json",
            gives = String.class,
            doc = "The value as JSON, indented if `mode` is `JSON_PRETTY`. `empty`, NaN and the infinities become"
                    + " `null`.",
            example = "print json({a: [1, 'x', empty]})",
            prints = "{\"a\":[1,\"x\",null]}")
    public static Object json(@Default(Default.EMPTY) Object value, @Default(Default.EMPTY) Object mode) {
        return JsonWriter.encode(value, mode);
    }

    @Builtin(
            name = "is_empty",
            doc = "Whether the value is `empty`, `null`, `''`, `[]` or `{}`. Zero and `false` are not empty.",
            example = "print [is_empty(''), is_empty(0)]",
            prints = "[true,false]")
    public static boolean isEmpty(@Default(Default.EMPTY) Object value) {
        boolean canBeEmpty =
                value instanceof Nil || value instanceof BtArray || value instanceof Fields || Values.isString(value);
        return canBeEmpty && !Values.isTruthy(value);
    }

    @Builtin(
            name = "is_null",
            doc = "Whether the value is `null`; `empty` is not.",
            example = "print [is_null(null), is_null(empty)]",
            prints = "[true,false]")
    public static boolean isNull(@Default(Default.EMPTY) Object value) {
        return value == Nil.NULL;
    }
}
