package dev.bt.internal.lib.mysql;

import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Fault;
import java.util.List;

/** A statement with the values that have been bound so far, each already in the form of a {@link Parameter}. */
record Query(String text, Appended values) {
    static final Query BLANK = new Query("");

    Query(String text) {
        this(text, Appended.NONE);
    }

    Query withText(String sql) {
        return new Query(sql, values);
    }

    Query bind(Object... more) {
        return new Query(text, values.with(Parameter.allOf(more)));
    }

    Query bindList(BtArray list) {
        return new Query(text, values.with(new Parameter.Several(List.of(Parameter.allOf(list.toArray())))));
    }

    void requireText() {
        if (text.isBlank()) {
            throw new Fault("there is no statement to run; call query(sql) first");
        }
    }

    Command command() {
        requireText();
        return Command.of(Sql.of(text), values.toList());
    }

    String preview() {
        return Command.preview(Sql.of(text), values.toList());
    }
}
