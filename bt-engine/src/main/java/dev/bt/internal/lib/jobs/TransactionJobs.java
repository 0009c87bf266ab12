package dev.bt.internal.lib.jobs;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.MethodsOf;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.db.Db;
import dev.bt.internal.lib.sql.db.DbAccess;
import dev.bt.internal.value.BtObject;
import org.jspecify.annotations.Nullable;

/** {@code tx.enqueue}. */
@MethodsOf(Db.class)
public final class TransactionJobs {
    private TransactionJobs() {}

    @Builtin(
            name = "enqueue",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            As the function `enqueue`, within a transaction of `db`: the job exists only if that commits.""",
            example = "db.transaction(tx -> tx.enqueue('_jobs/receipt.bt', {order: tx.insert('orders', {})}))")
    public static String enqueue(
            Db db,
            Run run,
            String path,
            @Nullable Object data,
            @Takes(keys = JobFunctions.OF_ENQUEUE) @Nullable BtObject options) {
        return JobFunctions.enqueue(run, DbAccess.of(run).transactionOf(db, run, "enqueue"), path, data, options);
    }
}
