package dev.bt.internal.lib.text;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.strings.CodePoints;
import dev.bt.internal.lib.json.JsonReader;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.TextBuilder;
import org.jspecify.annotations.Nullable;

/** The methods of strings, apart from those that search. */
@MethodsOf(String.class)
public final class StringMethods {
    private StringMethods() {}

    @Builtin(
            name = "len",
            doc = "The number of characters. Like every position in a String, it counts Unicode code points.",
            example = "print 'né😀'.len()",
            prints = "3")
    public static int len(CharSequence text) {
        return CodePoints.count(text);
    }

    @Builtin(
            name = "trim",
            doc = "The text without white space at either end.",
            example = "print '[' + ' a b '.trim() + ']'",
            prints = "[a b]")
    public static String trim(String text) {
        int start = firstVisible(text);
        return start == text.length() ? "" : text.substring(start, endOfVisible(text));
    }

    @Builtin(
            name = "trim_start",
            doc = "The text without white space at its start.",
            example = "print '[' + ' a '.trim_start() + ']'",
            prints = "[a ]")
    public static String trimStart(String text) {
        return text.substring(firstVisible(text));
    }

    @Builtin(
            name = "trim_end",
            doc = "The text without white space at its end.",
            example = "print '[' + ' a '.trim_end() + ']'",
            prints = "[ a]")
    public static String trimEnd(String text) {
        return text.substring(0, endOfVisible(text));
    }

    private static int firstVisible(String text) {
        int start = 0;
        while (start < text.length() && NumberSyntax.isWhiteSpace(text.charAt(start))) {
            start++;
        }
        return start;
    }

    private static int endOfVisible(String text) {
        int end = text.length();
        while (end > 0 && NumberSyntax.isWhiteSpace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    @Builtin(
            name = "char_at",
            doc = "The character at `index`, or `empty` past the end. A negative index means 0.",
            example = "print 'a😀c'.char_at(1)",
            prints = "😀")
    public static @Nullable String charAt(CharSequence text, @Default("0") long index) {
        int codePoint = CodePoints.at(text, index);
        return codePoint < 0 ? null : Values.character(codePoint);
    }

    @Builtin(
            name = "char_code_at",
            doc = "The code point at `index`, or `empty` past the end. A negative index means 0.",
            example = "print 'AB'.char_code_at(1)",
            prints = "66")
    public static Object charCodeAt(CharSequence text, @Default("0") long index) {
        int codePoint = CodePoints.at(text, index);
        return codePoint < 0 ? Nil.EMPTY : (Object) (long) codePoint;
    }

    @FastPath("char_code_at")
    public static Object charCodeAt(CharSequence text, Object index, long indexBits, Run run) {
        int codePoint = CodePoints.at(text, Values.toInt(index, indexBits));
        return codePoint < 0 ? Nil.EMPTY : run.ofInt(codePoint);
    }

    @Builtin(
            name = "slice",
            doc = "The text from `start` up to, but without, `end`. Negative positions count from the end.",
            example = "print 'servlet'.slice(1, -2)",
            prints = "ervl")
    public static String slice(CharSequence text, @Default("0") long start, @Default(Default.END) long end) {
        int count = CodePoints.count(text);
        return between(text, count, Values.position(start, count), Values.position(end, count));
    }

    @Builtin(
            name = "substr",
            doc = "At most `count` characters from `start`, which counts from the end if it is negative.",
            example = "print 'servlet'.substr(-3, 2)",
            prints = "le")
    public static String substr(CharSequence text, @Default("0") long start, @Default(Default.END) long count) {
        int length = CodePoints.count(text);
        int from = Values.position(start, length);
        return between(text, length, from, from + (int) Math.max(0, Math.min(count, length - from)));
    }

    private static String between(CharSequence text, int count, int from, int to) {
        return from >= to
                ? ""
                : Characters.between(text, CodePoints.offset(text, count, from), CodePoints.offset(text, count, to));
    }

    @Builtin(
            name = "concat",
            gives = String.class,
            doc = "The text followed by the text of each value.",
            example = "print 'a'.concat(1, 'b')",
            prints = "a1b")
    public static Object concat(CharSequence text, Object... values) {
        Object result = text;
        for (Object value : values) {
            result = GrowingText.concat(result, Values.text(value));
        }
        return result;
    }

    @Builtin(name = "repeat", doc = "The text `count` times over.", example = "print 'ab'.repeat(3)", prints = "ababab")
    public static String repeat(String text, @Default("0") long count) {
        int times = (int) Math.max(0, Math.min(count, Integer.MAX_VALUE));
        Limits.checkString((long) times * text.length());
        return text.repeat(times);
    }

    @Builtin(
            name = "pad_start",
            doc = "The text with as much of `fill` before it as makes it `width` characters long.",
            example = "print '7'.pad_start(3, '0')",
            prints = "007")
    public static String padStart(String text, @Default("0") long width, @Default(" ") String fill) {
        int missing = missing(text, width);
        return missing == 0
                ? text
                : pad(TextBuilder.open(), missing, fill).append(text).finish();
    }

    @Builtin(
            name = "pad_end",
            doc = "The text with as much of `fill` after it as makes it `width` characters long.",
            example = "print 'a'.pad_end(4, '.-')",
            prints = "a.-.")
    public static String padEnd(String text, @Default("0") long width, @Default(" ") String fill) {
        int missing = missing(text, width);
        return missing == 0
                ? text
                : pad(TextBuilder.open().append(text), missing, fill).finish();
    }

    private static int missing(String text, long width) {
        int length = CodePoints.count(text);
        if (width <= length) {
            return 0;
        }
        Limits.checkString(width);
        return (int) width - length;
    }

    private static TextBuilder pad(TextBuilder text, int missing, String fill) {
        if (fill.length() <= 1) {
            return text.repeat(fill.isEmpty() ? ' ' : fill.charAt(0), missing);
        }
        int unitLength = CodePoints.count(fill);
        Limits.checkString((long) (missing / unitLength) * fill.length());
        return text.append(fill.repeat(missing / unitLength))
                .append(between(fill, unitLength, 0, missing % unitLength));
    }

    @Builtin(
            name = "to_lowercase",
            doc = "The text in lower case, by Unicode's rules and for no particular language.",
            example = "print 'ÉCOLE'.to_lowercase()",
            prints = "école")
    public static String toLowercase(String text) {
        return LetterCase.LOWER.of(text);
    }

    @Builtin(
            name = "to_uppercase",
            doc = "The text in upper case, by Unicode's rules and for no particular language.",
            example = "print 'Maß'.to_uppercase()",
            prints = "MASS")
    public static String toUppercase(String text) {
        return LetterCase.UPPER.of(text);
    }

    @Builtin(
            name = "compare",
            doc = "-1, 0 or 1 as the text comes before, equals or comes after `other` in code point order.",
            example = "print 'apple'.compare('pear')",
            prints = "-1")
    public static int compare(String text, String other) {
        return CodePoints.compare(text, other);
    }

    @Builtin(
            name = "to_number",
            doc = "The Int or Float that the text spells, or `null`.",
            example = "print ['12'.to_number(), 'x'.to_number()]",
            prints = "[12,null]")
    public static Object toNumber(String text) {
        return NumberMethods.numberOf(text);
    }

    @Builtin(
            name = "format_number",
            doc = "As the method of numbers, for text that spells one. No digit is lost, so it suits a database's"
                    + " DECIMAL.",
            example = "print '1999.995'.format_number(2, ' ')",
            prints = "2 000.00")
    public static String formatNumber(String text, @Default("0") long digits, @Default(",") String separator) {
        return NumberText.grouped(text, digits, separator);
    }

    @Builtin(name = "to_string", doc = "The text itself.", example = "print 'a'.to_string()", prints = "a")
    public static CharSequence text(CharSequence text) {
        return text;
    }

    @Builtin(
            name = "parse_json",
            doc = "The value that the JSON text holds, with keys in document order. It is `null` if the text is"
                    + " not JSON or nests 128 deep. A byte order mark is skipped. An integer past 64 bits becomes a"
                    + " String of its digits, and half a surrogate pair becomes U+FFFD.",
            example = "print '{\"b\": [1, 2.5]}'.parse_json().b[1]",
            prints = "2.5")
    public static Object parseJson(String text) {
        return orNull(JsonReader.parse(text));
    }

    @Builtin(
            name = "parse_radix_int",
            doc = "The Int that the text spells in a base from 2 to 36, or `null`.",
            example = "print 'ff'.parse_radix_int(16)",
            prints = "255")
    public static Object parseRadixInt(String text, @Default("10") long radix) {
        return orNull(Radix.parse(text, 0, text.length(), Radix.checked(radix, "parse_radix_int")));
    }

    @Builtin(
            name = "parse_radix_str",
            doc = "Reads a list of bytes in that base, with white space between them, as UTF-8. It gives `null` if"
                    + " a piece is no byte or the bytes are not UTF-8.",
            example = "print '68 69'.parse_radix_str(16)",
            prints = "hi")
    public static Object parseRadixStr(String text, @Default("10") long radix) {
        return orNull(Radix.decode(text, Radix.checked(radix, "parse_radix_str")));
    }

    private static Object orNull(@Nullable Object parsed) {
        return parsed == null ? Nil.NULL : parsed;
    }
}
