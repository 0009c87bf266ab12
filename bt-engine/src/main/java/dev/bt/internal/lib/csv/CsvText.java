package dev.bt.internal.lib.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Instance;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes rows as text that is safe to open in a spreadsheet. */
final class CsvText {
    private static final String FORMULA_SIGNS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    /** A spreadsheet may cut at another separator than ours, and would then find a formula inside the cell. */
    private static final Pattern INNER_FORMULA = Pattern.compile("[,;\\t] *+[" + Pattern.quote(FORMULA_SIGNS) + "]");

    private static final QuoteStrategy QUOTES = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int index, String value) {
            return INNER_FORMULA.matcher(value).find();
        }
    };

    private CsvText() {}

    @SuppressWarnings("JdkObsolete") // It is the writer's own buffer.
    static String format(BtArray given, CsvOptions options) {
        List<Object> rows =
                Arrays.stream(given.toArray()).map(LibraryValues::asObject).toList();
        List<String> columns = options.columns() != null ? options.columns() : keysOf(rows);
        StringWriter text = new StringWriter().append(options.bom() ? "\uFEFF" : "");
        try (CsvWriter writer = CsvWriter.builder()
                .fieldSeparator(options.separator() != null ? options.separator() : ',')
                .commentCharacter('\0')
                .quoteStrategy(QUOTES)
                .build(text)) {
            if (options.header() && !columns.isEmpty()) {
                writer.writeRecord(columns.stream().map(CsvText::cell).toList());
            }
            for (int i = 0; i < rows.size(); i++) {
                Budget.poll();
                List<String> cells = new ArrayList<>();
                long length = 0;
                for (Object value : valuesOf(rows.get(i), i, columns)) {
                    String cell = cell(value);
                    length += cell.length() + 1;
                    Limits.checkString(text.getBuffer().length() + length);
                    cells.add(cell);
                }
                writer.writeRecord(cells);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** The keys of all the objects, in the order in which they first appear. */
    private static List<String> keysOf(List<Object> rows) {
        Set<String> keys = new LinkedHashSet<>();
        for (Object row : rows) {
            Budget.poll();
            for (int i = 0; row instanceof BtObject object && i < object.size(); i++) {
                keys.add(object.keyAt(i));
            }
        }
        return List.copyOf(keys);
    }

    private static Object[] valuesOf(Object row, int index, List<String> columns) {
        if (row instanceof BtArray array) {
            return array.toArray();
        } else if (row instanceof BtObject object) {
            return columns.stream().map(object::getOrEmpty).toArray();
        }
        String found = row instanceof Instance ? "an instance of a class" : Values.typeName(row);
        throw new Fault("format() needs rows that are objects or arrays, found " + found + " at index " + index);
    }

    private static String cell(Object value) {
        String text = value instanceof Nil ? "" : Values.text(value);
        return !(value instanceof Number) && isFormula(text) ? "'" + text : text;
    }

    /** A negative number is read as just that, so it needs no guard. */
    private static boolean isFormula(String text) {
        String trimmed = NumberSyntax.trim(text);
        if (text.startsWith("\t") || text.startsWith("\r")) {
            return true;
        }
        return !trimmed.isEmpty()
                && FORMULA_SIGNS.indexOf(trimmed.charAt(0)) >= 0
                && !(trimmed.startsWith("-") && NumberSyntax.parseNumber(trimmed.replace(',', '.')) != null);
    }
}
