package dev.bt.internal.lib.csv;

import dev.bt.internal.lib.csv.CsvRows.Row;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which separator a text uses, and on which line its table starts. */
record CsvLayout(char separator, long firstLine) {
    /** Where two fit equally well the earlier wins, since cells more often hold commas than semicolons or tabs. */
    private static final String SEPARATORS = "\t;,";

    /** Excel's way of naming the separator in the file. */
    private static final Pattern HINT = Pattern.compile("\"?sep=([^\"\r\n])\"?[\r\n]");

    private static final int SAMPLE_ROWS = 20;

    /** A title may hold stray quotes, but each of them makes the search start again. */
    private static final int MOST_RESTARTS = 8;

    private record Header(char separator, Row row, List<String> missing) {}

    static CsvLayout of(String text, CsvOptions options) {
        Matcher hint = HINT.matcher(text);
        boolean hasHint = hint.lookingAt();
        String candidates =
                options.separator() != null ? options.separator().toString() : hasHint ? hint.group(1) : SEPARATORS;
        long firstLine = hasHint ? 2 : 1;
        if (options.columns() != null && options.header()) {
            return withColumns(text, candidates, firstLine, options.columns());
        }
        return new CsvLayout(candidates.length() == 1 ? candidates.charAt(0) : likeliest(text), firstLine);
    }

    /** A name as it is compared with the names in {@code columns}. */
    static String folded(String name) {
        return Normalizer.normalize(NumberSyntax.trim(name), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
    }

    private static char likeliest(String text) {
        char best = ',';
        long bestFit = 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            long fit = fit(text, SEPARATORS.charAt(i));
            if (fit > bestFit) {
                best = SEPARATORS.charAt(i);
                bestFit = fit;
            }
        }
        if (bestFit == 0 && fit(text, '|') > 0) {
            throw CsvRows.failure(
                    1,
                    "the cells seem to be parted by '|'; say so with {separator: '|'}, or give ',' for a single column");
        }
        return best;
    }

    /**
     * How well a separator suits the first rows. Best is one that cuts all into as many cells, the more the better. Next
     * is one that cuts the first row, and then one that cuts the last few alike, as under a title.
     */
    private static long fit(String text, char separator) {
        List<Integer> widths = new ArrayList<>();
        CsvRows rows = CsvRows.sample(text, separator, 1);
        try {
            for (Row row = rows.next(); row != null && widths.size() < SAMPLE_ROWS; row = rows.next()) {
                widths.add(row.cells().length);
            }
        } catch (Thrown misplacedQuote) {
            // The rows before it still count, and the parse itself reports it.
            widths.add(0);
        }
        int first = widths.isEmpty() ? 0 : widths.get(0);
        if (first > 1) {
            return Collections.frequency(widths, first) == widths.size() ? (long) first << Integer.SIZE : first;
        }
        int last = widths.size() < 3 ? 0 : widths.get(widths.size() - 1);
        return last > 1 && Collections.frequency(widths, last) > widths.size() / 2 ? 1 : 0;
    }

    private static CsvLayout withColumns(String text, String candidates, long firstLine, List<String> columns) {
        Header best = null;
        // The short search nearly always finds it, which spares reading the whole text with the wrong separators.
        for (int mostRows : new int[] {SAMPLE_ROWS, Integer.MAX_VALUE}) {
            for (int i = 0; i < candidates.length(); i++) {
                best = better(best, search(text, candidates.charAt(i), firstLine, mostRows, columns));
            }
            if (best != null && best.missing.isEmpty()) {
                return new CsvLayout(best.separator, best.row.line());
            }
        }
        List<String> missing = best == null ? columns : best.missing;
        String names = (missing.size() == 1 ? "column '" : "columns '") + String.join("', '", missing) + "'";
        if (best == null || missing.size() == columns.size()) {
            throw CsvRows.failure(
                    firstLine, "no row names the " + names + "; check the header, and the option 'separator'");
        }
        throw CsvRows.failure(best.row.line(), "the header lacks the " + names);
    }

    /** The row that comes nearest to being the header. */
    private static @Nullable Header search(
            String text, char separator, long firstLine, int mostRows, List<String> columns) {
        Header best = null;
        CsvRows rows = CsvRows.sample(text, separator, firstLine);
        int restarts = 0;
        for (int count = 0; count < mostRows && (best == null || !best.missing.isEmpty()); count++) {
            try {
                Row row = rows.next();
                if (row == null) {
                    break;
                }
                Set<String> names = new HashSet<>();
                for (Object cell : row.cells()) {
                    names.add(folded((String) cell));
                }
                best = better(
                        best,
                        new Header(
                                separator,
                                row,
                                columns.stream()
                                        .filter(name -> !names.contains(folded(name)))
                                        .toList()));
            } catch (Thrown misplacedQuote) {
                if (++restarts > MOST_RESTARTS
                        || text.lines().skip(rows.line()).findAny().isEmpty()) {
                    break;
                }
                rows = CsvRows.sample(text, separator, rows.line() + 1);
            }
        }
        return best;
    }

    /** The one with more of the names, then the earlier, then the wider. */
    private static @Nullable Header better(@Nullable Header known, @Nullable Header other) {
        if (known == null || other == null) {
            return known == null ? other : known;
        }
        int order = Integer.compare(other.missing.size(), known.missing.size());
        order = order != 0 ? order : Long.compare(other.row.line(), known.row.line());
        order = order != 0 ? order : Integer.compare(known.row.cells().length, other.row.cells().length);
        return order < 0 ? other : known;
    }
}
