package dev.bt.internal.lib.sql.db;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.sql.SqlFragment;
import dev.bt.internal.lib.sql.core.Batching;
import dev.bt.internal.lib.sql.core.Database;
import dev.bt.internal.lib.sql.core.OpenTransaction;
import dev.bt.internal.lib.sql.core.SqlQuery;
import dev.bt.internal.lib.sql.core.SqlRunner;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.mysql.MysqlDialect;
import dev.bt.internal.lib.sql.pool.ResultRows;
import dev.bt.internal.lib.sql.pool.SqlFace;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A database or one of its transactions, with a statement that is being built. Each configuring method gives a copy. */
public final class Db extends LibraryValue {
    @Builtin(
            name = "db",
            added = true,
            doc = """
            The site's database: that of `BT_DB_URL` or `BT_MYSQL_URL`, else the host's DataSource, else a SQLite file. \
            A failure throws `{kind: 'db', message, code, reason}`. To pass it as a value, write `db.open()`.""",
            example = "for item in db.all('select name from item where price < ?', 5) { println item.name }")
    public static final Db DEFAULT = new Db(SqlFace.DB, null, null, SqlQuery.BLANK, Batching.NONE);

    private final SqlFace face;

    /** Null for the site's database. */
    private final @Nullable String url;

    private final @Nullable OpenTransaction transaction;
    private final SqlQuery query;
    private final Batching batching;

    private Db(
            SqlFace face,
            @Nullable String url,
            @Nullable OpenTransaction transaction,
            SqlQuery query,
            Batching batching) {
        this.face = face;
        this.url = url;
        this.transaction = transaction;
        this.query = query;
        this.batching = batching;
    }

    @Builtin(
            name = "mysql",
            constructor = true,
            permission = MYSQL,
            doc = """
            The MySQL or MariaDB database at `url`, by default `BT_MYSQL_URL`. It has the methods of `db`, but binds \
            `empty` as `''`, reads binary columns as Base64, and throws `{kind: 'mysql', message, code}`.""",
            example =
                    "print mysql('mysql://db/shop').query('select * from item where name = ?').bind(\"O'Neil\").sql()",
            prints = "select * from item where name = 'O''Neil'")
    public static Db mysql(Run run, @Nullable String url) {
        String chosen = url != null ? url : run.settings().text(DbSettings.MYSQL.url());
        if (chosen == null) {
            throw new Fault("mysql() needs a URL, as its argument or in the setting BT_MYSQL_URL");
        }
        return new Db(SqlFace.MYSQL, chosen, null, SqlQuery.BLANK, Batching.NONE);
    }

    @Builtin(
            name = "open",
            permission = MYSQL,
            doc = """
            The database at `url`: `mysql://`, `postgres://`, `sqlite:PATH`, `jndi:` or any `jdbc:` URL. Without a URL, \
            it is the site's. It connects when it is first used.""",
            example =
                    "print db.open('postgres://db/shop').query(sql`select * from item where id in (${[4, 7]})`).sql()",
            prints = "select * from item where id in (4, 7)")
    public Db open(Run run, Object... url) {
        if (url.length == 0) {
            return DEFAULT;
        } else if (url.length > 1 || !Values.isString(url[0])) {
            throw new Fault("open() needs one URL, as a String");
        }
        String checked = DatabaseUrls.ofScript(url[0].toString(), run);
        return new Db(SqlFace.DB, checked, null, SqlQuery.BLANK, Batching.NONE);
    }

    @Nullable
    OpenTransaction openTransaction() {
        return transaction;
    }

    Database database(Run run) {
        Databases databases = Databases.of(run.platform());
        if (url == null) {
            return databases.byDefault(run);
        }
        return face == SqlFace.MYSQL ? databases.at(url, MysqlDialect.INSTANCE, face) : databases.at(url, run);
    }

    private SqlRunner runner(Run run) {
        return transaction != null ? transaction : database(run).in(run);
    }

    private Db with(SqlQuery changed) {
        return new Db(face, url, transaction, changed, batching);
    }

    private Db with(Batching changed) {
        return new Db(face, url, transaction, query, changed);
    }

    /** The statement that a call names, or else the one that has been built. */
    private SqlQuery statement(Run run, @Nullable Object statement, Object... values) {
        SqlQuery named = statement == null
                ? query
                : statement instanceof SqlFragment fragment
                        ? SqlQuery.of(fragment, database(run).dialect(), face)
                        : query.withText(Values.text(statement));
        return values.length == 0 ? named : named.bind(face, values);
    }

    @Builtin(name = "query", permission = MYSQL, doc = """
            Sets the statement. A String keeps the values bound so far, and `` sql`...` `` brings its own.""")
    public Db query(Run run, @Takes(Takes.Role.SQL) @Nullable Object statement) {
        return with(statement(run, statement == null ? "" : statement));
    }

    @Builtin(name = "bind", permission = MYSQL, doc = "Gives the next `?` placeholders one value each.")
    public Db bind(Object... values) {
        return with(query.bind(face, values));
    }

    @Builtin(
            name = "bind_list",
            permission = MYSQL,
            doc = "Gives the next `?` all the elements of an Array, for `IN (?)`. Nothing is in an empty list.",
            example =
                    "print mysql('mysql://db/shop').query('delete from item where id in (?)').bind_list([4, 7]).sql()",
            prints = "delete from item where id in (4, 7)")
    public Db bindList(BtArray values) {
        return with(query.bindList(face, values));
    }

    @Builtin(name = "binds", permission = MYSQL, doc = """
            Adds rows, for each of which `exec` runs the statement. A row is an Array of values, which follow those \
            of `bind`, or a single value.""")
    public Db binds(Object... arrays) {
        return with(batching.withRows(face, arrays));
    }

    @Builtin(name = "batch", permission = MYSQL, doc = "Sets how many rows of `binds` go into one batch.")
    public Db batch(@Default("0") long rows) {
        return with(batching.withSize(rows));
    }

    @Builtin(
            name = "workers",
            permission = MYSQL,
            doc = "Sets how many batches run at once, within the pool's size. A transaction runs one.")
    public Db workers(@Default("1") long count) {
        return with(batching.withWorkers(count));
    }

    @Builtin(
            name = "all",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Runs the statement, or else that of `query`, and gives its rows, each an Object by column label.""",
            example = "cheap = db.all(sql`select name from item where price < ${5}`)")
    public BtArray all(Run run, @Takes(Takes.Role.SQL) @Nullable Object statement, Object... values) {
        return rows(run, statement(run, statement, values), ResultRows.Extent.ALL);
    }

    @Builtin(
            name = "one",
            gives = BtObject.class,
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "The first row of `all`, or `empty`.")
    public @Nullable Object one(Run run, @Takes(Takes.Role.SQL) @Nullable Object statement, Object... values) {
        return firstOf(rows(run, statement(run, statement, values), ResultRows.Extent.FIRST_ROW));
    }

    @Builtin(
            name = "value",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "The first column of the first row, or `empty`.",
            example = "print db.value('select count(*) from item')")
    public @Nullable Object value(Run run, @Takes(Takes.Role.SQL) @Nullable Object statement, Object... values) {
        return firstOf(rows(run, statement(run, statement, values), ResultRows.Extent.FIRST_VALUE));
    }

    private BtArray rows(Run run, SqlQuery statement, ResultRows.Extent extent) {
        batching.requireUnused();
        SqlRunner runner = runner(run);
        return runner.rows(statement.bound(runner.dialect()), extent);
    }

    private static @Nullable Object firstOf(BtArray rows) {
        return rows.size() == 0 ? null : rows.get(0);
    }

    @Builtin(
            name = "each",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Takes a statement and its values as `all` does, and then a function. Calls that with each row as it \
            arrives, in constant memory.""",
            example = "db.each('select name from item', fn(item) { println item.name })")
    public void each(Run run, Object... arguments) {
        int last = arguments.length - 1;
        if (last < 0 || !(arguments[last] instanceof Fn action)) {
            throw new Fault("each() needs a function as its last argument");
        }
        batching.requireUnused();
        SqlQuery statement = last == 0 ? query : statement(run, arguments[0], Arrays.copyOfRange(arguments, 1, last));
        SqlRunner runner = runner(run);
        runner.each(statement.bound(runner.dialect()), row -> action.callBack(run, row));
    }

    @Builtin(
            name = "exec",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Runs the statement and gives `{total, rows_affected, last_insert_id, batch_count, batch_size, workers}`. \
            A row that an `UPDATE` matches counts even if it stays the same.""",
            example = "print db.exec('delete from item where price > ?', 100).rows_affected")
    public BtObject exec(Run run, @Takes(Takes.Role.SQL) @Nullable Object statement, Object... values) {
        return runner(run).exec(statement(run, statement, values), batching);
    }

    @Builtin(
            name = "insert",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Adds a row and gives its id: the field `id` if there is one, else the id that the database made, else `empty`.""",
            example = "id = db.insert('item', {name: 'Tea', price: decimal('4.50')})")
    public @Nullable Object insert(Run run, String table, Fields fields) {
        SqlRunner runner = runner(run);
        BoundStatement statement = bound(TableWrites.insert(table, fields, runner.dialect()), runner);
        Object given = fields.get("id");
        boolean isMade = given == null || given instanceof Nil || given instanceof SqlFragment;
        Object made = (isMade ? runner.insert(statement) : runner.change(statement)).id();
        // To MySQL, 0 asks for the next id. Any other number stays, though SQLite reports a rowid beside it.
        boolean asksForNext =
                runner.dialect() instanceof MysqlDialect && given instanceof Number id && id.longValue() == 0;
        boolean isReplaced = made != null && (asksForNext || given instanceof SqlFragment);
        return given == null || given instanceof Nil || isReplaced ? made : given;
    }

    @Builtin(
            name = "update",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Sets fields in the rows that equal every field of `where`, and gives their count. There `empty` matches \
            nothing, and `null` or an Array is a fault, since a visitor could send one in place of a token. For any \
            other condition, write `where` as `` sql`...` ``.""",
            example = "db.update('item', {name: 'Chai'}, {id: 7})")
    public long update(Run run, String table, Fields fields, Object where) {
        SqlRunner runner = runner(run);
        return runner.change(bound(TableWrites.update(table, fields, where), runner))
                .rowsAffected();
    }

    private BoundStatement bound(SqlFragment statement, SqlRunner runner) {
        return SqlQuery.of(statement, runner.dialect(), face).bound(runner.dialect());
    }

    @Builtin(
            name = "migrate",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Runs those `.sql` files of the folder that this database has not had yet, in the order of their names, and \
            gives their names.""",
            example = "db.migrate('@/_migrations')")
    public BtArray migrate(Run run, String folder) {
        requireNoTransaction("migrate");
        return new Migrations(run, database(run)).apply(MigrationFile.allIn(folder, run));
    }

    @Builtin(name = "begin", permission = MYSQL, inRequest = LIMITED, doc = """
            Starts a transaction on a connection of its own. One that is left open rolls back, and fails the script if \
            it has written.""")
    public Db begin(Run run) {
        requireNoTransaction("begin");
        return within(database(run).in(run).begin());
    }

    @Builtin(
            name = "transaction",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Calls `work` with a new transaction, commits it, and gives what `work` gave. If `work` throws, fails or \
            calls `exit`, the transaction rolls back. An `exit` after a write fails the script.""",
            example = "db.transaction(tx -> tx.exec('update stock set count = count - 1'))")
    public Object transaction(Run run, Fn work) {
        requireNoTransaction("transaction");
        return database(run).in(run).inTransaction(open -> work.call(run, within(open)));
    }

    private Db within(OpenTransaction open) {
        return new Db(face, url, open, SqlQuery.BLANK, Batching.NONE);
    }

    private void requireNoTransaction(String method) {
        if (transaction != null) {
            throw new Fault(method + "() is a method of the database, not of a transaction");
        }
    }

    private OpenTransaction requireTransaction(String method) {
        if (transaction == null) {
            throw new Fault(method + "() is a method of a transaction, which begin() and transaction() give");
        }
        return transaction;
    }

    @Builtin(
            name = "commit",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "Keeps a transaction's changes, and gives `true`.")
    public boolean commit() {
        requireTransaction("commit").end(OpenTransaction.Status.COMMITTED);
        return true;
    }

    @Builtin(
            name = "rollback",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "Undoes a transaction's changes, and gives `true`.")
    public boolean rollback() {
        OpenTransaction open = requireTransaction("rollback");
        // A handler must be able to call this after any failure, also after one that ended the transaction.
        if (open.status() != OpenTransaction.Status.FAILED) {
            open.end(OpenTransaction.Status.ROLLED_BACK);
        }
        return true;
    }

    @Builtin(
            name = "close",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "Rolls a transaction back if it is still active, and tells whether it was.")
    public boolean close() {
        OpenTransaction open = requireTransaction("close");
        boolean isActive = open.status() == OpenTransaction.Status.ACTIVE;
        if (isActive) {
            open.end(OpenTransaction.Status.CLOSED);
        }
        return isActive;
    }

    @Builtin(
            name = "status",
            permission = MYSQL,
            doc =
                    "A transaction's state: `active`, `committed`, `rolled_back`, `closed`, or `failed` if the server has ended it.")
    public String status() {
        return requireTransaction("status").status().word();
    }

    @Builtin(
            name = "sql",
            permission = MYSQL,
            doc =
                    "The statement with its values written in, or without if `render` is false. For reading, not running.")
    public String sql(Run run, @Default("true") boolean render) {
        return render ? query.preview(database(run).dialect(), batching) : query.text();
    }

    @Override
    public String typeName() {
        return face.typeName() + (transaction == null ? "" : "Transaction");
    }

    @Override
    public String text() {
        return face.kind() + (transaction == null ? "" : " transaction");
    }

    @Override
    public boolean isShareable() {
        return face == SqlFace.DB && transaction == null;
    }
}
