package dev.bt.internal.lib.sql.core;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable list that grows at its end without copying, so that binding in a loop takes linear time. */
public final class Appended {
    static final Appended NONE = new Appended(null, new Object[0]);

    private final @Nullable Appended earlier;
    private final Object[] latest;
    private final int size;

    private Appended(@Nullable Appended earlier, Object[] latest) {
        this.earlier = earlier;
        this.latest = latest;
        size = latest.length + (earlier == null ? 0 : earlier.size);
    }

    Appended with(Object... more) {
        return new Appended(this, more);
    }

    int size() {
        return size;
    }

    List<Object> toList() {
        Object[] all = new Object[size];
        for (Appended part = this; part != null; part = part.earlier) {
            System.arraycopy(part.latest, 0, all, part.size - part.latest.length, part.latest.length);
        }
        return Arrays.asList(all);
    }
}
