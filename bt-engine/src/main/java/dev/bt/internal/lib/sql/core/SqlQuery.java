package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.sql.SqlFragment;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.pool.SqlFace;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.util.ArrayList;
import java.util.List;

/** A statement with the values that have been bound so far, each already in the form of a {@link BoundValues}. */
public record SqlQuery(String text, Appended values) {
    public static final SqlQuery BLANK = new SqlQuery("", Appended.NONE);

    public static SqlQuery of(SqlFragment fragment, Dialect dialect, SqlFace face) {
        StringBuilder text = new StringBuilder();
        List<Integer> offsets = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        fragment.forEachPart(part -> {
            if (part instanceof SqlFragment.Parameter parameter) {
                offsets.add(text.length());
                text.append('?');
                values.add(
                        parameter.value() instanceof BtArray list
                                ? BoundValues.list(list, face.absent())
                                : BoundValues.of(parameter.value(), face.absent()));
            } else {
                text.append(part instanceof SqlFragment.Name name ? dialect.quote(name.text()) : (String) part);
            }
            Limits.checkString(text.length());
        });
        SqlText sql = dialect.read(text.toString());
        for (int i = 0; i < offsets.size(); i++) {
            if (i >= sql.placeholderCount() || sql.placeholderAt(i) != offsets.get(i)) {
                throw new Fault("value number " + (i + 1)
                        + " of sql`...` stands in quotes, in a comment or after a ? of the text;"
                        + " write it bare, as in: like ${'%' + word + '%'}");
            }
        }
        return new SqlQuery(sql.text(), Appended.NONE.with(values.toArray()));
    }

    public SqlQuery withText(String sql) {
        return new SqlQuery(sql, values);
    }

    public SqlQuery bind(SqlFace face, Object... more) {
        return new SqlQuery(text, values.with(BoundValues.allOf(more, face.absent())));
    }

    public SqlQuery bindList(SqlFace face, BtArray list) {
        return new SqlQuery(text, values.with(BoundValues.list(list, face.absent())));
    }

    void requireText() {
        if (text.isBlank()) {
            throw new Fault("there is no statement to run; call query(sql) first");
        }
    }

    public BoundStatement bound(Dialect dialect) {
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
