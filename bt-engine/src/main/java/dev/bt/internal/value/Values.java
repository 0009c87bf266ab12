package dev.bt.internal.value;

import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The conversions and tests that apply to every value. */
public final class Values {
    private static final String[] LATIN_1 = new String[256];

    /** Filled as they are needed. Threads that race only make one twice. */
    private static final @Nullable String[] SMALL_NUMBERS = new String[1024];

    static {
        for (char c = 0; c < LATIN_1.length; c++) {
            LATIN_1[c] = String.valueOf(c);
        }
    }

    private Values() {}

    /** The String of one code point. */
    public static String character(int codePoint) {
        return codePoint < LATIN_1.length ? LATIN_1[codePoint] : Character.toString(codePoint);
    }

    /** The text of an Int. */
    public static String digits(long number) {
        if (number < 0 || number >= SMALL_NUMBERS.length) {
            return Long.toString(number);
        }
        String known = SMALL_NUMBERS[(int) number];
        if (known == null) {
            known = Long.toString(number);
            SMALL_NUMBERS[(int) number] = known;
        }
        return known;
    }

    public static boolean isString(Object value) {
        return value instanceof String || value instanceof Text;
    }

    /** What {@code type()} gives. */
    public static String typeName(Object value) {
        if (isString(value)) {
            return "String";
        } else if (value instanceof Long) {
            return "Int";
        } else if (value instanceof Double) {
            return "Float";
        } else if (value instanceof Boolean) {
            return "Bool";
        } else if (value instanceof BtArray) {
            return "Array";
        } else if (value instanceof Fields) {
            return "Object";
        } else if (value instanceof FunctionValue) {
            return "Fn";
        } else if (value instanceof BtClass) {
            return "Class";
        } else if (value instanceof Nil) {
            return value == Nil.EMPTY ? "Empty" : "Null";
        }
        return ((LibraryValue) value).typeName();
    }

    public static boolean isTruthy(Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        } else if (value instanceof Nil) {
            return false;
        } else if (value instanceof Fields fields) {
            return fields.size() > 0;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof BtArray array) {
            return array.size() > 0;
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        } else if (value instanceof Text text) {
            return text.length() > 0;
        }
        return !(value instanceof LibraryValue library) || library.isTruthy();
    }

    /** What {@code string()} gives. */
    public static String text(Object value) {
        return value instanceof String text ? text : textOfOther(value);
    }

    private static String textOfOther(Object value) {
        if (value instanceof Text || value instanceof Long || value instanceof Boolean) {
            return value.toString();
        } else if (value instanceof Double number) {
            return NumberSyntax.text(number);
        } else if (value instanceof Nil) {
            return value == Nil.EMPTY ? "" : "null";
        } else if (value instanceof LibraryValue library) {
            return library.keys() == null ? library.text() : JsonWriter.compact(library);
        } else if (value instanceof FunctionValue function) {
            return function.text();
        } else if (value instanceof BtClass type) {
            return "class ".concat(type.name());
        }
        return JsonWriter.compact(value);
    }

    /** As {@link #text}, but leaves a {@link Text} as it is. */
    public static CharSequence chars(Object value) {
        return value instanceof Text text ? text : text(value);
    }

    /** What {@code print} shows. */
    public static String display(Object value) {
        return value == Nil.EMPTY ? "empty" : text(value);
    }

    /** A script's index as a position in {@code 0..length}; a negative one counts from the end. */
    public static int position(long index, int length) {
        return (int) (index < 0 ? Math.max(0, length + index) : Math.min(index, length));
    }

    /** What {@code int()} gives. */
    public static long toInt(Object value) {
        if (value instanceof Number number) {
            return number.longValue();
        }
        BigDecimal exact = LibraryValues.numberIn(value);
        if (exact != null) {
            return LibraryValues.wholePart(exact);
        }
        return isString(value) ? NumberSyntax.wholePart(value.toString()) : Boolean.TRUE.equals(value) ? 1 : 0;
    }

    /** What {@code float()} gives. */
    public static double toFloat(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        BigDecimal exact = LibraryValues.numberIn(value);
        if (exact != null) {
            return exact.doubleValue();
        }
        Double parsed = isString(value) ? NumberSyntax.parseFloat(NumberSyntax.trim(value.toString())) : null;
        return parsed != null ? parsed : Boolean.TRUE.equals(value) ? 1 : 0;
    }

    /** {@link #text(Object)} of a pair. */
    public static String text(Object ref, long bits) {
        if (ref == Tag.INT) {
            return digits(bits);
        }
        return ref == Tag.FLOAT ? NumberSyntax.text(Double.longBitsToDouble(bits)) : text(ref);
    }

    /** {@link #toInt(Object)} of a pair. */
    public static long toInt(Object ref, long bits) {
        return ref == Tag.INT ? bits : ref == Tag.FLOAT ? (long) Double.longBitsToDouble(bits) : toInt(ref);
    }

    /** {@link #toFloat(Object)} of a pair. */
    public static double toFloat(Object ref, long bits) {
        return ref == Tag.FLOAT ? Double.longBitsToDouble(bits) : ref == Tag.INT ? (double) bits : toFloat(ref);
    }

    /** {@link #isTruthy(Object)} of a pair. */
    public static boolean isTruthy(Object ref, long bits) {
        return ref instanceof Boolean flag ? flag : isTruthyOther(ref, bits);
    }

    private static boolean isTruthyOther(Object ref, long bits) {
        return ref == Tag.INT ? bits != 0 : ref == Tag.FLOAT ? Double.longBitsToDouble(bits) != 0 : isTruthy(ref);
    }

    /** The {@code ===} relation. */
    public static boolean same(Object a, Object b) {
        if (a instanceof String x && b instanceof String y) {
            return x.length() == y.length() && x.equals(y);
        }
        if (a instanceof Double x) {
            return b instanceof Double y && x.doubleValue() == y.doubleValue();
        }
        if (a instanceof Text || b instanceof Text) {
            return isString(a)
                    && isString(b)
                    && ((CharSequence) a).length() == ((CharSequence) b).length()
                    && a.toString().equals(b.toString());
        }
        return a.equals(b);
    }
}
