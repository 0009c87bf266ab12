package dev.bt.internal.lib.mysql;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** A statement within a transaction. Its changed copies belong to the same transaction. */
public final class Transaction extends LibraryValue {
    private final OpenTransaction open;
    private final Query query;

    Transaction(OpenTransaction open, Query query) {
        this.open = open;
        this.query = query;
    }

    @Builtin(name = "query", permission = MYSQL, doc = "Sets the statement. The copy belongs to the same transaction.")
    public Transaction query(@Default("") String sql) {
        return new Transaction(open, query.withText(sql));
    }

    @Builtin(name = "bind", permission = MYSQL, doc = "As on `Mysql`.")
    public Transaction bind(Object... values) {
        return new Transaction(open, query.bind(values));
    }

    @Builtin(name = "bind_list", permission = MYSQL, doc = "As on `Mysql`.")
    public Transaction bindList(BtArray values) {
        return new Transaction(open, query.bindList(values));
    }

    @Builtin(name = "all", permission = MYSQL, inRequest = LIMITED, doc = "As on `Mysql`, inside the transaction.")
    public BtArray all() {
        return rows(Integer.MAX_VALUE);
    }

    @Builtin(name = "one", permission = MYSQL, inRequest = LIMITED, doc = "As on `Mysql`, inside the transaction.")
    public @Nullable Object one() {
        return Rows.first(rows(1));
    }

    private BtArray rows(int most) {
        Command command = query.command();
        return open.perform(command.sql(), link -> link.rows(command, most));
    }

    @Builtin(name = "exec", permission = MYSQL, inRequest = LIMITED, doc = "As on `Mysql`, inside the transaction.")
    public BtObject exec() {
        Command command = query.command();
        return open.perform(command.sql(), link -> link.change(command)).report(1, 1, Batching.NONE);
    }

    @Builtin(name = "sql", permission = MYSQL, doc = "As on `Mysql`.")
    public String sql(@Default("true") boolean render) {
        return render ? query.preview() : query.text();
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
            doc = "`active`, `committed`, `rolled_back`, `closed`, or `failed` after a deadlock or a lost connection.")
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
