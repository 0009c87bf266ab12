package dev.bt.internal.lib.csv;

import dev.bt.internal.lib.csv.CsvOptions.Treatment;
import dev.bt.internal.lib.csv.CsvRows.Row;
import dev.bt.spi.value.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Notices the rows that people add to a table but that are no data. It can only guess, so it drops none unasked. */
final class SpecialRows {
    private static final int SAMPLE_ROWS = 20;
    private static final int LONGEST_CELL = 40;
    private static final int LONGEST_WORD = 14;

    private static final Pattern NUMBER =
            Pattern.compile("[-+(\\p{Sc}\\h]*[.,]?\\d[\\d.,'\\h]*(?:[eE][-+]?\\d+)?[)%\\p{Sc}\\h]*");

    private static final Pattern UNIT = Pattern.compile(
            "(?iu)[(\\[].*[)\\]]|-+|[%\\p{Sc}]|°[cf]?|usd|eur|gbp|chf|jpy|cny"
                    + "|pcs|(?:[kcmµ]?(?:g|m[23²³]?|l|s|w|wh|v|pa|hz)|t|h|min|lbs?|oz|ft|in|bar|rpm|[kmg]b)(?:/\\p{L}{1,3})?");

    private static final Set<String> TOTALS =
            Set.of(("total,totals,grand total,subtotal,sub-total,sum,summe,gesamt,gesamtsumme,"
                            + "zwischensumme,totaal,totale,totales,summa,suma,somme,razem,итого,всего,合计,总计,合計,小计,小計,합계")
                    .split(","));

    private SpecialRows() {}

    /** Throws to the script at such a row, unless the options say what to do with it. */
    static List<Row> dataOf(List<Row> body, CsvOptions options) {
        List<Row> data = new ArrayList<>(body.size());
        for (int i = 0; i < body.size(); i++) {
            Budget.poll(i);
            Row row = body.get(i);
            if (Fences.isFence(row.cell(0)) && row.filled() == 1) {
                throw CsvRows.failure(
                        row.line(),
                        "the row is a Markdown fence; remove it, and any text that is no part of the table");
            }
            boolean isSkipped = i == 0
                    ? options.header()
                            && options.units() != Treatment.KEEP
                            && holdsUnits(body)
                            && skips(row, "units", options.units())
                    : options.totals() != Treatment.KEEP
                            && holdsTotals(row, data, i == body.size() - 1)
                            && skips(row, "totals", options.totals());
            if (!isSkipped) {
                data.add(row);
            }
        }
        return data;
    }

    private static boolean skips(Row row, String option, Treatment treatment) {
        if (treatment == Treatment.THROW) {
            throw CsvRows.failure(
                    row.line(),
                    "the row seems to hold " + option + ", not data; remove it, or parse with {" + option
                            + ": 'skip'} or {" + option + ": 'keep'}");
        }
        return true;
    }

    /** The first row has words above numbers. Either they are known units, or it also lacks the text that other rows have. */
    private static boolean holdsUnits(List<Row> body) {
        if (body.size() < 2) {
            return false;
        }
        Row row = body.get(0);
        List<Row> below = body.subList(1, Math.min(body.size(), SAMPLE_ROWS));
        boolean headsNumbers = false;
        boolean hasOtherWord = false;
        boolean lacksText = false;
        for (int i = 0; i < Math.max(row.cells().length, below.get(0).cells().length); i++) {
            int column = i;
            String cell = row.cell(i).strip();
            if (cell.length() > LONGEST_CELL || isNumber(cell)) {
                return false;
            }
            List<String> values = below.stream()
                    .map(other -> other.cell(column))
                    .filter(value -> !CsvRows.isBlank(value))
                    .toList();
            boolean isNumeric = !values.isEmpty() && values.stream().allMatch(SpecialRows::isNumber);
            if (cell.isEmpty()) {
                lacksText |= !isNumeric && values.size() == below.size();
            } else if (UNIT.matcher(cell).matches()) {
                headsNumbers |= isNumeric;
            } else if (isNumeric) {
                headsNumbers = true;
                hasOtherWord = true;
            } else {
                return false;
            }
        }
        return headsNumbers && (lacksText || !hasOtherWord);
    }

    /** A word such as Total, and then numbers. Since that can be a name too, there must also be a gap or a true sum. */
    private static boolean holdsTotals(Row row, List<Row> above, boolean isLast) {
        int label = 0;
        while (CsvRows.isBlank(row.cell(label))) {
            label++;
        }
        if (above.isEmpty() || !isTotalsWord(row.cell(label).strip())) {
            return false;
        }
        Row previous = above.get(above.size() - 1);
        boolean hasNumber = false;
        boolean hasProof = false;
        for (int i = 0; i < Math.max(row.cells().length, previous.cells().length); i++) {
            String cell = row.cell(i);
            if (CsvRows.isBlank(cell)) {
                hasProof |= !CsvRows.isBlank(previous.cell(i));
            } else if (isNumber(cell)) {
                hasNumber = true;
                hasProof = hasProof || (isLast && (isSum(cell, above, i, '.') || isSum(cell, above, i, ',')));
            } else if (i != label) {
                return false;
            }
        }
        return hasNumber && hasProof;
    }

    private static boolean isTotalsWord(String cell) {
        return !cell.isEmpty()
                && cell.length() <= LONGEST_WORD
                && !Character.isDigit(cell.charAt(cell.length() - 1))
                && TOTALS.contains(
                        (cell.endsWith(":") ? cell.substring(0, cell.length() - 1) : cell).toLowerCase(Locale.ROOT));
    }

    private static boolean isNumber(String cell) {
        return cell.length() <= LONGEST_CELL && NUMBER.matcher(cell).matches();
    }

    /** Each value may have been rounded for display, so the sum need only be near. */
    private static boolean isSum(String total, List<Row> above, int column, char point) {
        double sum = 0;
        for (int i = 0; i < above.size(); i++) {
            Budget.poll(i);
            sum += amount(above.get(i).cell(column), point);
        }
        return Math.abs(sum - amount(total, point)) <= Math.abs(sum) / 1000;
    }

    private static double amount(String cell, char point) {
        double digits = 0;
        double divisor = 1;
        boolean isFraction = false;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            isFraction |= c == point;
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
                divisor *= isFraction ? 10 : 1;
            }
        }
        return (cell.contains("-") || cell.contains("(") ? -digits : digits) / divisor;
    }
}
