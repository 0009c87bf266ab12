package dev.bt.internal.lib.sql.mysql;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.lib.sql.core.Batching;
import dev.bt.internal.lib.sql.core.OpenTransaction;
import dev.bt.internal.lib.sql.core.ResultRows;
import dev.bt.internal.lib.sql.core.SqlQuery;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** A statement within a transaction. Its changed copies belong to the same transaction. */
public final class MysqlTransaction extends LibraryValue {
    private final OpenTransaction open;
    private final SqlQuery query;

    MysqlTransaction(OpenTransaction open, SqlQuery query) {
        this.open = open;
        this.query = query;
    }

    @Builtin(name = "query", permission = MYSQL, doc = "Sets the statement. The copy belongs to the same transaction.")
    public MysqlTransaction query(@Default("") String sql) {
        return new MysqlTransaction(open, query.withText(sql));
    }

    @Builtin(name = "bind", permission = MYSQL, doc = "As on `Mysql`.")
    public MysqlTransaction bind(Object... values) {
        return new MysqlTransaction(open, query.bind(values));
    }

    @Builtin(name = "bind_list", permission = MYSQL, doc = "As on `Mysql`.")
    public MysqlTransaction bindList(BtArray values) {
        return new MysqlTransaction(open, query.bindList(values));
    }

    @Builtin(name = "all", permission = MYSQL, inRequest = LIMITED, doc = "As on `Mysql`, inside the transaction.")
    public BtArray all() {
        return open.rows(query, Integer.MAX_VALUE);
    }

    @Builtin(name = "one", permission = MYSQL, inRequest = LIMITED, doc = "As on `Mysql`, inside the transaction.")
    public @Nullable Object one() {
        return ResultRows.first(open.rows(query, 1));
    }

    @Builtin(name = "exec", permission = MYSQL, inRequest = LIMITED, doc = "As on `Mysql`, inside the transaction.")
    public BtObject exec() {
        return open.exec(query);
    }

    @Builtin(name = "sql", permission = MYSQL, doc = "As on `Mysql`.")
    public String sql(@Default("true") boolean render) {
        return render ? query.preview(MysqlDialect.INSTANCE, Batching.NONE) : query.text();
    }

    @Builtin(name = "commit", permission = MYSQL, inRequest = LIMITED, doc = "Keeps the changes, and gives `true`.")
    public boolean commit() {
        open.end(OpenTransaction.Status.COMMITTED);
        return true;
    }

    @Builtin(name = "rollback", permission = MYSQL, inRequest = LIMITED, doc = "Undoes the changes, and gives `true`.")
    public boolean rollback() {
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
            doc = "Rolls back if the transaction is still active, and tells whether it was.")
    public boolean close() {
        boolean isActive = open.status() == OpenTransaction.Status.ACTIVE;
        if (isActive) {
            open.end(OpenTransaction.Status.CLOSED);
        }
        return isActive;
    }

    @Builtin(
            name = "status",
            permission = MYSQL,
            doc = "`active`, `committed`, `rolled_back`, `closed`, or `failed` if the server has ended it.")
    public String status() {
        return open.status().word();
    }

    @Override
    public String typeName() {
        return "MysqlTransaction";
    }

    @Override
    public String text() {
        return "mysql transaction";
    }
}
