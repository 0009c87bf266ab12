package dev.bt.internal.lib.sql.core;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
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

    public Batching withRows(Object... arrays) {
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
                more[i] = BoundValues.allOf(row instanceof BtArray values ? values.toArray() : new Object[] {row});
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

    boolean isUsed() {
        return rowCount() > 0 || size > 0 || workers > 1;
    }
}
