package dev.bt.internal.lib.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Cuts a text into rows of cells, and leaves out the rows that are blank. */
final class CsvRows {
    private static final int BYTES_PER_CELL = 56;

    /** @param cells Strings, in an array that an object can take over */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Row(long line, Object[] cells) {
        String cell(int index) {
            return index < cells.length ? (String) cells[index] : "";
        }

        /** The number of cells up to the last that is not blank. */
        int filled() {
            int count = cells.length;
            while (count > 0 && isBlank(cell(count - 1))) {
                count--;
            }
            return count;
        }
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
        private Object[] cells = new Object[16];
        private int count;
        private long line = 1;

        @Override
        protected void handleBegin(long startingLine) {
            line = startingLine;
            count = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (count == cells.length) {
                Limits.checkArray(count * 2L);
                cells = Arrays.copyOf(cells, count * 2);
            }
            // Columns often repeat a value, which then takes no more memory.
            if (!(cells[count] instanceof String above && spells(above, buffer, offset, length))) {
                cells[count] = length == 1 ? Values.character(buffer[offset]) : new String(buffer, offset, length);
            }
            count++;
        }

        private static boolean spells(String text, char[] buffer, int offset, int length) {
            boolean same = text.length() == length;
            for (int i = length - 1; same && i >= 0; i--) {
                same = text.charAt(i) == buffer[offset + i];
            }
            return same;
        }

        @Override
        protected Row buildRecord() {
            return new Row(line, Arrays.copyOf(cells, count));
        }
    }

    private final Collector collector = new Collector();
    private final Iterator<Row> rows;
    private int read;

    /** For reading to the end. It starts at that line, so that nothing above it has to be well formed. */
    static CsvRows all(String text, char separator, long firstLine) {
        return new CsvRows(text, separator, firstLine, hasSpacedQuote(text, separator));
    }

    /** For a look at the first rows, whose cost does not depend on the rest. */
    static CsvRows sample(String text, char separator, long firstLine) {
        return new CsvRows(text, separator, firstLine, true);
    }

    private CsvRows(String text, char separator, long firstLine, boolean allowsSpacedQuotes) {
        CsvReader<Row> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(separator != ' ' && allowsSpacedQuotes)
                .maxBufferSize(Limits.STRING_CHARS * 2)
                .build(collector, new StringReader(text));
        reader.skipLines((int) firstLine - 1);
        rows = reader.iterator();
    }

    /** The parser that allows {@code a, "b"} is slower, so it gets only the texts that may need it. */
    private static boolean hasSpacedQuote(String text, char separator) {
        for (int at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) {
            int before = at;
            while (before > 0 && text.charAt(before - 1) == ' ') {
                before--;
            }
            int after = at + 1;
            while (after < text.length() && text.charAt(after) == ' ') {
                after++;
            }
            if ((before < at && isCellEdge(text, before - 1, separator))
                    || (after > at + 1 && isCellEdge(text, after, separator))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isCellEdge(String text, int at, char separator) {
        char c = at < 0 || at == text.length() ? separator : text.charAt(at);
        return c == separator || c == '\r' || c == '\n';
    }

    static boolean isBlank(String cell) {
        return NumberSyntax.trim(cell).isEmpty();
    }

    /** The next row, or null at the end. It throws to the script at a misplaced quote. */
    @Nullable
    Row next() {
        try {
            while (rows.hasNext()) {
                Row row = rows.next();
                Budget.poll(read++);
                if (row.filled() > 0) {
                    claim(row.cells.length);
                    return row;
                }
            }
            return null;
        } catch (CsvParseException e) {
            if (e.getCause() instanceof RuntimeException ours && !(ours instanceof CsvParseException)) {
                throw ours;
            }
            throw failure(
                    collector.line,
                    "a quoted cell is not closed, or text follows its closing quote; a quote inside a quoted cell is written twice");
        }
    }

    /** The line on which the row starts that was last read, or that could not be read. */
    long line() {
        return collector.line;
    }

    /** Tells the memory guard of that many new cells. */
    static void claim(int cells) {
        Limits.claim((long) cells * BYTES_PER_CELL);
    }

    static Thrown failure(long line, String problem) {
        return Thrown.outside("csv", "line " + line + ": " + problem, line);
    }
}
