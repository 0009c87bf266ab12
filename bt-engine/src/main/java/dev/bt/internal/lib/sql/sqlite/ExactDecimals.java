package dev.bt.internal.lib.sql.sqlite;

import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.sql.text.SqlText;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQLite stores a DECIMAL column as a double, which keeps 15 digits and no scale. A wider column is therefore declared
 * as text that sorts by its number. SQLite's own shell has a collation of the same name.
 */
final class ExactDecimals {
    static final String COLLATION = "DECIMAL";
    static final int DIGITS_OF_DOUBLE = 15;

    private static final Pattern COLUMN = Pattern.compile(
            "(?:[(,]|\\bADD\\b|\\bCOLUMN\\b)\\s*+(?!COLUMN\\b)[\\w$\"\\P{ASCII}]++\\s*+(DECIMAL|NUMERIC)\\b(?!\\s+TEXT\\b)(\\s*\\(\\s*(\\d{1,9})[\\s,\\d]*\\))?");

    private ExactDecimals() {}

    /** The statement, with its wide columns declared so that they lose nothing. */
    static String declaredIn(SqlText sql) {
        if (!sql.changesSchema() || !sql.has("TABLE")) {
            return sql.text();
        }
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Matcher column = COLUMN.matcher(sql.code()); column.find(); ) {
            if (column.group(3) == null || Integer.parseInt(column.group(3)) > DIGITS_OF_DOUBLE) {
                text.append(sql.text(), copied, column.start(1))
                        .append("DECIMAL TEXT")
                        .append(Objects.requireNonNullElse(column.group(2), ""))
                        .append(" COLLATE " + COLLATION);
                copied = column.end();
            }
        }
        return text.append(sql.text(), copied, sql.text().length()).toString();
    }

    /** Numbers come first, then any other text. */
    static int compare(String one, String other) {
        Decimal left = Decimal.from(one);
        Decimal right = Decimal.from(other);
        if (left != null && right != null) {
            return left.compareTo(right);
        }
        return left != null ? -1 : right != null ? 1 : one.compareTo(other);
    }
}
