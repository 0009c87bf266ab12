package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.sql.SqlFragment;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** The statements of {@code insert} and {@code update}. */
final class TableWrites {
    private TableWrites() {}

    static SqlFragment insert(String table, Fields fields, Dialect dialect) {
        if (fields.size() == 0) {
            return joined("INSERT INTO ", SqlFunctions.name(table), " " + dialect.rowOfDefaults());
        }
        return joined(
                "INSERT INTO ",
                SqlFunctions.name(table),
                " (",
                each(fields, ", ", (name, value) -> name),
                ") VALUES (",
                each(fields, ", ", (name, value) -> joined(stored(value))),
                ")");
    }

    static SqlFragment update(String table, Fields fields, Object where) {
        if (fields.size() == 0) {
            throw new Fault("update() needs at least one field to set");
        }
        return joined(
                "UPDATE ",
                SqlFunctions.name(table),
                " SET ",
                each(fields, ", ", (name, value) -> joined(name, " = ", stored(value))),
                " WHERE ",
                filter(where));
    }

    private static SqlFragment filter(Object where) {
        if (where instanceof SqlFragment condition) {
            return condition;
        }
        if (!(where instanceof Fields wanted)) {
            throw new Fault("update() needs an Object or sql`...` as 'where', found " + Values.typeName(where));
        } else if (wanted.size() == 0) {
            throw new Fault(
                    "update() needs at least one field in 'where'; to change every row, write the statement for exec()");
        }
        return each(wanted, " AND ", TableWrites::condition);
    }

    /**
     * The value may be a visitor's, such as a token, so no kind of value widens the match. {@code empty} is NULL here
     * even for {@code mysql()}, where it would otherwise select the rows with empty text.
     */
    private static SqlFragment condition(SqlFragment name, Object value) {
        if (value == Nil.NULL || value instanceof BtArray) {
            throw new Fault("update() takes no " + (value == Nil.NULL ? "null" : "Array") + " in the fields of 'where';"
                    + " if you mean it, write 'where' as in sql`token is null` or sql`id in (${ids})`");
        }
        return joined(name, " = ", stored(value == Nil.EMPTY ? Nil.NULL : value));
    }

    /** An Array is one value here, its JSON. */
    private static Object stored(Object value) {
        return value instanceof SqlFragment
                ? value
                : new SqlFragment.Parameter(value instanceof BtArray ? Values.text(value) : value);
    }

    private static SqlFragment each(
            Fields fields, String separator, BiFunction<SqlFragment, Object, SqlFragment> part) {
        Object[] parts = new Object[fields.size()];
        Arrays.setAll(parts, i -> part.apply(SqlFunctions.identifier(fields.keyAt(i)), fields.valueAt(i)));
        return SqlFragment.joining(parts, separator);
    }

    private static SqlFragment joined(Object... parts) {
        return new SqlFragment(List.of(parts));
    }
}
