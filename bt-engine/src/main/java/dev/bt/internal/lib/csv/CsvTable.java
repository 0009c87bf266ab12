package dev.bt.internal.lib.csv;

import dev.bt.internal.lib.csv.CsvRows.Row;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns the rows of a text into script values. */
final class CsvTable {
    private static final int LONGEST_QUOTE = 40;
    private static final String TITLE_HINT =
            "if a title stands above the header, name the header's columns with the option 'columns'";

    private CsvTable() {}

    static BtArray parse(String text, CsvOptions options) {
        CsvLayout layout = CsvLayout.of(text, options);
        CsvRows source = CsvRows.all(text, layout.separator(), layout.firstLine());
        List<Row> rows = new ArrayList<>();
        for (Row row = source.next(); row != null; row = source.next()) {
            rows.add(row);
        }
        List<String> columns = options.columns();
        if (!options.header()) {
            if (columns == null) {
                return BtArray.copyOf(
                        rows.stream().map(row -> BtArray.ofOthers(row.cells())).toList());
            }
            rows.add(0, new Row(0, columns.toArray(new Object[0])));
        }
        if (rows.isEmpty()) {
            return new BtArray();
        }
        Row header = rows.get(0);
        List<Row> body = rows.subList(1, rows.size());
        if (options.header() && isSpaced(header)) {
            body.forEach(CsvTable::dropSpaces);
        }
        requireWidth(header, body, layout.separator(), columns == null);
        Map<String, Integer> positions = columns == null ? allColumns(header, body) : askedColumns(header, columns);
        return objects(header.filled() > 1 ? SpecialRows.dataOf(body, options) : body, positions);
    }

    /** A separator at the end of every row is a habit of some programs. In only some rows, it means that cells have shifted. */
    private static void requireWidth(Row header, List<Row> body, char separator, boolean mayBeTitle) {
        int width = header.cells().length;
        boolean allAreLonger = body.stream().allMatch(row -> row.cells().length > width);
        for (Row row : body) {
            if (row.cells().length > width && (!allAreLonger || row.filled() > width)) {
                throw CsvRows.failure(
                        row.line(),
                        "the row has " + row.cells().length + " cells, but the header has " + width
                                + "; a cell that holds " + (separator == '\t' ? "a tab" : "'" + separator + "'")
                                + " needs quotes"
                                + (mayBeTitle ? ", and " + TITLE_HINT : ""));
            }
        }
    }

    /** The position of each key. A column with no name must be blank, but for the first, where tables keep row labels. */
    private static Map<String, Integer> allColumns(Row header, List<Row> body) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        BitSet used = null;
        for (int i = 0; i < header.cells().length; i++) {
            String name = NumberSyntax.trim(header.cell(i));
            if (name.isEmpty()) {
                used = used != null ? used : usedColumns(body);
                if (!used.get(i)) {
                    continue;
                } else if (i > 0) {
                    throw CsvRows.failure(
                            header.line(), "column " + (i + 1) + " holds data but has no name; " + TITLE_HINT);
                }
            }
            if (positions.put(name, i) != null) {
                throw repeated(header, name);
            }
        }
        return positions;
    }

    private static BitSet usedColumns(List<Row> body) {
        BitSet used = new BitSet();
        for (Row row : body) {
            for (int i = 0; i < row.cells().length; i++) {
                if (!used.get(i) && !CsvRows.isBlank(row.cell(i))) {
                    used.set(i);
                }
            }
        }
        return used;
    }

    private static Map<String, Integer> askedColumns(Row header, List<String> columns) {
        List<String> names = Arrays.stream(header.cells())
                .map(cell -> CsvLayout.folded((String) cell))
                .toList();
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (String column : columns) {
            Budget.poll();
            String name = CsvLayout.folded(column);
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                throw repeated(header, column);
            }
            positions.put(column, names.indexOf(name));
        }
        return positions;
    }

    private static Thrown repeated(Row header, String name) {
        return CsvRows.failure(
                header.line(), "the header has the column '" + LogText.clipped(name, LONGEST_QUOTE) + "' twice");
    }

    private static BtArray objects(List<Row> body, Map<String, Integer> columns) {
        Shape shape = Shape.of(List.copyOf(columns.keySet()));
        int[] positions = columns.values().stream().mapToInt(Integer::intValue).toArray();
        boolean isInOrder = IntStream.range(0, positions.length).allMatch(i -> positions[i] == i);
        BtArray objects = new BtArray(body.size());
        for (Row row : body) {
            Budget.poll(objects.size());
            Object[] cells = row.cells();
            if (!isInOrder || cells.length != positions.length) {
                CsvRows.claim(positions.length);
                cells = new Object[positions.length];
                for (int i = 0; i < cells.length; i++) {
                    cells[i] = row.cell(positions[i]);
                }
            }
            objects.add(new BtObject(shape, cells, null));
        }
        return objects;
    }

    /** Whether the header is typed as {@code a, b, c}, which shows that the space belongs to the separator. */
    private static boolean isSpaced(Row header) {
        return header.filled() > 1
                && IntStream.range(1, header.filled())
                        .allMatch(i -> header.cell(i).startsWith(" "));
    }

    private static void dropSpaces(Row row) {
        for (int i = 1; i < row.cells().length; i++) {
            row.cells()[i] = row.cell(i).stripLeading();
        }
    }
}
