package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.UnsavedWork;
import dev.bt.spi.value.Fault;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Follows the statements of one connection, to tell whether a rollback would lose anything. */
public final class UncommittedWrites {
    private final Run run;
    private final @Nullable Runnable rollBack;
    private boolean isAutoCommit;
    private boolean hasBegun;
    private boolean exist;
    private UnsavedWork.@Nullable Item item;

    /** {@code rollBack} is null if the transaction belongs to a function call, which is sure to end it */
    public UncommittedWrites(Run run, boolean isAutoCommit, @Nullable Runnable rollBack) {
        this.run = run;
        this.isAutoCommit = isAutoCommit;
        this.rollBack = rollBack;
    }

    void ran(SqlText sql, boolean matchedNothing) {
        switch (sql.effect()) {
            case NONE -> {}
            case WRITES, CALLS -> {
                exist |= (hasBegun || !isAutoCommit) && !(matchedNothing && sql.effect() == SqlText.Effect.WRITES);
                if (exist && rollBack != null) {
                    item(rollBack);
                }
            }
            case BEGINS -> {
                forget();
                hasBegun = true;
            }
            case COMMITS, ROLLS_BACK -> forget();
            case STOPS_AUTO_COMMIT -> isAutoCommit = false;
            case STARTS_AUTO_COMMIT -> {
                if (!isAutoCommit) {
                    forget();
                }
                isAutoCommit = true;
            }
        }
    }

    private UnsavedWork.Item item(Runnable abandon) {
        if (item == null) {
            item = UnsavedWork.note(
                    run,
                    new Fault("a transaction that had written was left open, so nothing of it was saved;"
                            + " commit it or roll it back before exit() or the end of the script"),
                    abandon);
        }
        return item;
    }

    /** Whether the script counts on a transaction, as far as its statements show. */
    public boolean isInTransaction() {
        return hasBegun || exist;
    }

    /** The transaction is over, and the script knows how it ended. */
    public void forget() {
        if (item != null) {
            item.dismiss();
        }
        item = null;
        exist = false;
        hasBegun = false;
    }

    /** The transaction is rolled back without the script's knowledge. */
    public void lose() {
        if (exist) {
            UnsavedWork.Item lost = item(() -> {});
            lost.lose();
            ScriptRuntime.log().log(
                    Level.WARNING, Diagnostics.of(lost.failure()).text());
        }
        item = null;
        forget();
    }
}
