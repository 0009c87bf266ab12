package dev.bt.internal.host.argument;

import java.util.Optional;

/** An Optional, which is empty for {@code null} and {@code empty}. */
final class OptionalArgument extends ArgumentType {
    private final ArgumentType content;

    OptionalArgument(ArgumentType content) {
        super(Optional.class);
        this.content = content;
    }

    @Override
    public int cost(Object value) {
        return costOfData(value);
    }

    @Override
    public Object convert(Object value, int depth) {
        return convertData(value, depth);
    }

    @Override
    int costOfData(Object value) {
        int cost = content.cost(value);
        return cost == UNFIT ? UNFIT : cost + 1;
    }

    @Override
    Object convertData(Object value, int depth) {
        return Optional.ofNullable(content.convert(value, depth));
    }
}
