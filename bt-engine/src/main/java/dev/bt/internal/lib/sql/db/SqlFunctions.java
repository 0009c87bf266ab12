package dev.bt.internal.lib.sql.db;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.sql.SqlFragment;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import java.util.List;
import java.util.stream.Stream;

/** The helpers of {@code sql`...`}. */
public final class SqlFunctions {
    private SqlFunctions() {}

    @Builtin(
            name = "sql",
            constructor = true,
            added = true,
            doc = """
            An empty piece of SQL, to which `+` adds others. `` sql`...` `` makes a piece that binds each value, spreads \
            an Array, and takes in other pieces.""",
            example = "where = sql()\nwhere += sql` where price < ${5}`\nprint sql`select * from item${where}`",
            prints = "select * from item where price < ?")
    public static SqlFragment blank() {
        return new SqlFragment(List.of());
    }

    @Builtin(
            name = "sql.name",
            added = true,
            doc = """
            The name of a table or column, quoted for the database. A dot separates its parts, as in `item.price`.""",
            example = "rows = db.all(sql`select * from item order by ${sql.name('price')}`)")
    public static SqlFragment name(String name) {
        return SqlFragment.joining(
                Stream.of(name.split("\\.", -1)).map(SqlFunctions::identifier).toArray(), ".");
    }

    static SqlFragment identifier(String name) {
        if (name.isEmpty() || name.indexOf(0) >= 0) {
            throw new Fault("the name of a table or column may not be empty, or hold a NUL");
        }
        return new SqlFragment(List.of(new SqlFragment.Name(name)));
    }

    @Builtin(
            name = "sql.join",
            added = true,
            doc = "The pieces and values of an Array, with a piece between them.",
            example = "print sql.join([sql`kind = ${'tea'}`, sql`price < ${5}`], sql` and `)",
            prints = "kind = ? and price < ?")
    public static SqlFragment join(BtArray parts, Object separator) {
        if (!(separator instanceof SqlFragment)) {
            throw new Fault(
                    "sql.join() needs a separator that is written as sql`...`, found " + Values.typeName(separator));
        }
        return SqlFragment.joining(parts.toArray(), separator);
    }
}
