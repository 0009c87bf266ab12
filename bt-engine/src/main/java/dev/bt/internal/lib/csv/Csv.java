package dev.bt.internal.lib.csv;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** What {@code csv()} gives: text that is still to be parsed, or rows that are still to be written. */
public final class Csv extends LibraryValue {
    private static final String PARSE_OPTIONS = "columns separator header units totals";
    private static final String FORMAT_OPTIONS = "columns separator header bom";

    private final Object content;

    private Csv(Object content) {
        this.content = content;
    }

    @Builtin(
            name = "csv",
            added = true,
            doc = "Takes [CSV](../data.md#csv) text for `parse`, or an Array of rows for `format`.",
            example = "print csv('a,b\\n1,2').parse()",
            prints = "[{\"a\":\"1\",\"b\":\"2\"}]")
    public static Csv of(Object content) {
        return new Csv(content);
    }

    @Builtin(
            name = "parse",
            doc = """
            An Array of objects, keyed by the header, whose values are Strings. The options are `columns`, `separator`, \
                    `header`, `units` and `totals`. A malformed file throws `{kind: 'csv', message, code}`, whose `code` is the line.""",
            example = "print csv('Prices\\nSKU;Price\\nT1;4,50').parse({columns: ['sku', 'price']})",
            prints = "[{\"sku\":\"T1\",\"price\":\"4,50\"}]")
    public BtArray parse(@Takes(keys = PARSE_OPTIONS) @Nullable BtObject options) {
        return CsvTable.parse(Fences.removedFrom(source()), CsvOptions.of(options, "parse", PARSE_OPTIONS));
    }

    private String source() {
        String text = content instanceof Bytes bytes
                ? Octets.text(bytes.data())
                : Values.isString(content) ? content.toString() : null;
        // UTF-16 that is read as UTF-8 has a NUL in every other place.
        if (text != null && text.lastIndexOf(0, 1) < 0) {
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        }
        if (text == null && !(content instanceof Bytes) && content != Nil.NULL) {
            throw new Fault("parse() needs csv() of a String or Bytes, found " + Values.typeName(content));
        }
        String found = content == Nil.NULL ? "null, as to_text() gives for bytes that are not UTF-8" : "not UTF-8 text";
        throw Thrown.outside(
                "csv",
                "the data is " + found + "; name its charset, as in to_text('windows-1252') or read('utf-16')",
                null);
    }

    @Builtin(
            name = "format",
            doc = """
            The rows, which are objects or arrays, as text with CR LF. Text that a spreadsheet would run as a formula \
            gets a leading `'`. The options are `columns`, `separator`, `header` and `bom`.""",
            example = "print json(csv([{a: 1, b: '=2+2'}]).format())",
            prints = "\"a,b\\r\\n1,'=2+2\\r\\n\"")
    public String format(@Takes(keys = FORMAT_OPTIONS) @Nullable BtObject options) {
        if (!(content instanceof BtArray rows)) {
            throw new Fault("format() needs csv() of an Array of rows, found " + Values.typeName(content));
        }
        return CsvText.format(rows, CsvOptions.of(options, "format", FORMAT_OPTIONS));
    }

    @Override
    public String typeName() {
        return "Csv";
    }

    @Override
    public String text() {
        return "Csv";
    }
}
