package dev.bt.internal.lib.sql.core;

import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Fault;

/** A statement with the values that have been bound so far, each already in the form of a {@link BoundValues}. */
public record SqlQuery(String text, Appended values) {
    public static final SqlQuery BLANK = new SqlQuery("", Appended.NONE);

    public SqlQuery withText(String sql) {
        return new SqlQuery(sql, values);
    }

    public SqlQuery bind(Object... more) {
        return new SqlQuery(text, values.with(BoundValues.allOf(more)));
    }

    public SqlQuery bindList(BtArray list) {
        return new SqlQuery(text, values.with(BoundValues.listOf(list)));
    }

    void requireText() {
        if (text.isBlank()) {
            throw new Fault("there is no statement to run; call query(sql) first");
        }
    }

    BoundStatement bound(Dialect dialect) {
        requireText();
        return BoundStatement.of(dialect, dialect.read(text), values.toList());
    }

    /** The statement with its values written in. */
    public String preview(Dialect dialect, Batching batching) {
        return batching.rowCount() == 0
                ? BoundStatement.preview(dialect, dialect.read(text), values.toList())
                : new Batches(dialect, this, batching).preview();
    }
}
