package dev.bt.internal.exec.sql;

import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Operator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What {@code sql`...`} gives: the text of a statement, with its values kept apart. It never changes. */
public final class SqlFragment extends LibraryValue {
    /** An identifier, which each database quotes in its own way. */
    public record Name(String text) {}

    /** A value to bind. An Array is a list of values. */
    public record Parameter(Object value) {}

    /** Each is a String of SQL, a Name, a Parameter or a fragment. Nesting keeps building in a loop linear. */
    private final List<Object> parts;

    public SqlFragment(List<Object> parts) {
        this.parts = parts;
    }

    /** There is one more text than there are values. */
    public static SqlFragment of(List<String> texts, Object[] values) {
        List<Object> parts = new ArrayList<>(2 * values.length + 1);
        parts.add(texts.get(0));
        for (int i = 0; i < values.length; i++) {
            parts.add(partOf(values[i]));
            parts.add(texts.get(i + 1));
        }
        return new SqlFragment(parts);
    }

    /** The values with the separator between them. */
    public static SqlFragment joining(Object[] values, Object separator) {
        List<Object> parts = new ArrayList<>();
        for (Object value : values) {
            if (!parts.isEmpty()) {
                parts.add(separator);
            }
            parts.add(
                    value instanceof SqlFragment
                            ? value
                            : new Parameter(value instanceof BtArray array ? array.snapshot() : value));
        }
        return new SqlFragment(parts);
    }

    private static Object partOf(Object value) {
        if (!(value instanceof BtArray array)) {
            return value instanceof SqlFragment ? value : new Parameter(value);
        }
        Object[] elements = array.toArray();
        return Arrays.stream(elements).anyMatch(SqlFragment.class::isInstance)
                ? joining(elements, ", ")
                : new Parameter(array.snapshot());
    }

    /** Gives each String, Name and Parameter in order. */
    public void forEachPart(Consumer<Object> action) {
        Deque<Iterator<Object>> open = new ArrayDeque<>();
        open.push(parts.iterator());
        for (int round = 0; !open.isEmpty(); round++) {
            Budget.poll(round);
            if (!open.element().hasNext()) {
                open.pop();
                continue;
            }
            Object part = open.element().next();
            if (part instanceof SqlFragment inner) {
                open.push(inner.parts.iterator());
            } else {
                action.accept(part);
            }
        }
    }

    @Override
    public @Nullable Object operate(Operator operator, Object other, boolean isLeft) {
        return operator == Operator.ADD && other instanceof SqlFragment ? new SqlFragment(List.of(this, other)) : null;
    }

    @Override
    public String typeName() {
        return "Sql";
    }

    /** It shows no value and no name, so that joining it to a String can never put a visitor's text into SQL. */
    @Override
    public String text() {
        StringBuilder text = new StringBuilder();
        forEachPart(part -> {
            text.append(part instanceof String sql ? sql : "?");
            Limits.checkString(text.length());
        });
        return text.toString();
    }
}
