package dev.bt.internal.lib.sql.core;

import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.pool.SqlFace;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code binds}, {@code batch} and {@code workers} have set.
 *
 * @param rows each an array of parameters; null until {@code binds} is called, even with no row
 * @param size 0 if it is not set
 */
public record Batching(@Nullable Appended rows, long size, int workers) {
    public static final Batching NONE = new Batching(null, 0, 1);

    private static final int MOST_WORKERS = 4096;
    private static final Shape REPORT =
            Shape.of(List.of("total", "rows_affected", "last_insert_id", "batch_count", "batch_size", "workers"));

    public Batching withRows(SqlFace face, Object... arrays) {
        if (arrays.length == 0) {
            throw new Fault("binds() needs an Array of rows");
        }
        Appended all = rows == null ? Appended.NONE : rows;
        for (Object each : arrays) {
            if (!(each instanceof BtArray array)) {
                throw new Fault("binds() needs an Array of rows, found " + Values.typeName(each));
            }
            Object[] more = new Object[array.size()];
            for (int i = 0; i < more.length; i++) {
                Budget.poll(i);
                Object row = array.get(i);
                more[i] = BoundValues.allOf(
                        row instanceof BtArray values ? values.toArray() : new Object[] {row}, face.absent());
            }
            all = all.with(more);
        }
        return new Batching(all, size, workers);
    }

    public Batching withSize(long count) {
        return new Batching(rows, Math.max(0, count), workers);
    }

    public Batching withWorkers(long count) {
        return new Batching(rows, size, (int) Math.max(1, Math.min(count, MOST_WORKERS)));
    }

    int rowCount() {
        return rows == null ? 0 : rows.size();
    }

    /** What {@code exec} gives. */
    public BtObject report(Changes changes, long total, long batchCount) {
        return BtObject.of(
                REPORT,
                total,
                changes.rowsAffected(),
                Objects.requireNonNullElse(changes.id(), 0L),
                batchCount,
                size,
                (long) workers);
    }

    /** What follows the first statement in a preview. */
    public String remark(int rowCount) {
        return " /* binds: " + rowCount + " rows, batch: " + size + ", workers: " + workers + " */";
    }

    public void requireUnused() {
        if (rowCount() > 0 || size > 0 || workers > 1) {
            throw new Fault("all() and one() run a single statement; use exec() with binds(), batch() and workers()");
        }
    }
}
