package dev.bt.internal.lib.sql.mysql;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.Batching;
import dev.bt.internal.lib.sql.core.ResultRows;
import dev.bt.internal.lib.sql.core.SqlQuery;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** A statement for one database. Each configuring method gives a changed copy. */
public final class Mysql extends LibraryValue {
    private final String url;
    private final SqlQuery query;
    private final Batching batching;

    private Mysql(String url, SqlQuery query, Batching batching) {
        this.url = url;
        this.query = query;
        this.batching = batching;
    }

    @Builtin(
            name = "mysql",
            constructor = true,
            permission = MYSQL,
            doc = """
            A query builder for the database at `url`, by default `BT_MYSQL_URL`: `mysql://user:password@host/name`, \
            a `jdbc:mysql:` URL, or `jndi:` and the name of a DataSource. Each configuring method gives a changed \
            copy. A failure of the database throws `{kind: 'mysql', message, code}`.""",
            example =
                    "print mysql('mysql://db/shop').query('select * from item where name = ?').bind(\"O'Neil\").sql()",
            prints = "select * from item where name = 'O''Neil'")
    public static Mysql of(Run run, @Nullable String url) {
        String chosen = url != null ? url : run.settings().text(MysqlSettings.MYSQL_URL);
        if (chosen == null) {
            throw new Fault("mysql() needs a URL, as its argument or in the setting BT_MYSQL_URL");
        }
        return new Mysql(chosen, SqlQuery.BLANK, Batching.NONE);
    }

    @Builtin(name = "query", permission = MYSQL, doc = "Sets the statement, and keeps the values bound so far.")
    public Mysql query(@Default("") String sql) {
        return new Mysql(url, query.withText(sql), batching);
    }

    @Builtin(name = "bind", permission = MYSQL, doc = "Gives the next `?` placeholders one value each.")
    public Mysql bind(Object... values) {
        return new Mysql(url, query.bind(values), batching);
    }

    @Builtin(
            name = "bind_list",
            permission = MYSQL,
            doc = "Gives the next `?` all the elements of an Array, for `IN (?)`. Nothing is in an empty list.",
            example =
                    "print mysql('mysql://db/shop').query('delete from item where id in (?)').bind_list([4, 7]).sql()",
            prints = "delete from item where id in (4, 7)")
    public Mysql bindList(BtArray values) {
        return new Mysql(url, query.bindList(values), batching);
    }

    @Builtin(name = "binds", permission = MYSQL, doc = """
            Adds rows, for each of which `exec` runs the statement. A row is an Array of values, which follow those \
            of `bind`, or a single value.""")
    public Mysql binds(Object... arrays) {
        return new Mysql(url, query, batching.withRows(arrays));
    }

    @Builtin(name = "batch", permission = MYSQL, doc = "Sets how many rows of `binds` go into one batch.")
    public Mysql batch(@Default("0") long rows) {
        return new Mysql(url, query, batching.withSize(rows));
    }

    @Builtin(name = "workers", permission = MYSQL, doc = "Sets how many batches run at once, within the pool's size.")
    public Mysql workers(@Default("1") long count) {
        return new Mysql(url, query, batching.withWorkers(count));
    }

    @Builtin(
            name = "all",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "Runs the statement and gives its rows, each an Object by column label.",
            example = "for item in mysql().query('select name from item').all() { println item.name }")
    public BtArray all(Run run) {
        return rows(run, Integer.MAX_VALUE);
    }

    @Builtin(name = "one", permission = MYSQL, inRequest = LIMITED, doc = "The first row of `all`, or `empty`.")
    public @Nullable Object one(Run run) {
        return ResultRows.first(rows(run, 1));
    }

    private BtArray rows(Run run, int most) {
        return MysqlService.database(run, url).rows(run, query, batching, most);
    }

    @Builtin(
            name = "exec",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Runs the statement and gives `{total, rows_affected, last_insert_id, batch_count, batch_size, workers}`. \
            A row that an `UPDATE` matches counts even if it stays the same.""",
            example = "print mysql().query('insert into item (name) values (?)').bind('tea').exec().last_insert_id")
    public BtObject exec(Run run) {
        return MysqlService.database(run, url).exec(run, query, batching);
    }

    @Builtin(
            name = "begin",
            permission = MYSQL,
            inRequest = LIMITED,
            doc =
                    "Starts a transaction on a connection of its own. One that is left open rolls back, and fails the script if it has written.")
    public MysqlTransaction begin(Run run) {
        return new MysqlTransaction(MysqlService.database(run, url).begin(run), SqlQuery.BLANK);
    }

    @Builtin(
            name = "transaction",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Calls `work` with a new transaction, commits it, and gives what `work` gave. If `work` throws, fails or \
            calls `exit`, the transaction rolls back. An `exit` after a write fails the script.""",
            example = "mysql().transaction(tx -> tx.query('update stock set count = count - 1').exec())")
    public Object transaction(Run run, Fn work) {
        return MysqlService.database(run, url)
                .inTransaction(run, open -> work.call(run, new MysqlTransaction(open, SqlQuery.BLANK)));
    }

    @Builtin(
            name = "sql",
            permission = MYSQL,
            doc =
                    "The statement with its values written in, or without if `render` is false. For reading, not running.")
    public String sql(@Default("true") boolean render) {
        return render ? query.preview(MysqlDialect.INSTANCE, batching) : query.text();
    }

    @Override
    public String typeName() {
        return "Mysql";
    }

    @Override
    public String text() {
        return "mysql";
    }
}
