package dev.bt.internal.exec.ops;

import dev.bt.internal.value.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One {@code .name} in the source, which remembers where the last few shapes had that name. All threads share a site
 * without locks: its entries are immutable, and a lost one is only looked up again.
 */
abstract class InlineCache {
    /**
     * Where objects of one shape have the name.
     *
     * @param longer for a write that adds the name, the shape that the object takes on
     */
    record Slot(@Nullable Shape shape, int index, @Nullable Shape longer) {}

    private static final Slot UNSEEN = new Slot(null, 0, null);
    private static final int OLDER_SHAPES = 3;
    private static final int MISSES_FOR_A_CHANGE = 256;

    final String name;
    final boolean viaThis;
    Slot first = UNSEEN;
    private @Nullable Slot[] others = {};
    private int misses;

    InlineCache(String name, boolean viaThis) {
        this.name = name;
        this.viaThis = viaThis;
    }

    /** The entry for a shape, or null. */
    final @Nullable Slot recall(Shape shape) {
        Slot hot = first;
        if (hot.shape == shape) {
            return hot;
        }
        for (Slot slot : others) {
            if (slot != null && slot.shape == shape) {
                return slot;
            }
        }
        return null;
    }

    final void remember(Shape shape, int index, @Nullable Shape longer) {
        Slot[] known = others;
        if (!shape.isShared()) {
            return;
        } else if (first.shape == null) {
            first = new Slot(shape, index, longer);
        } else if (known.length < OLDER_SHAPES) {
            Slot[] more = Arrays.copyOf(known, known.length + 1);
            more[known.length] = new Slot(shape, index, longer);
            others = more;
        } else if (++misses % MISSES_FOR_A_CHANGE == 0) {
            // Shapes come and go with the data, but a site that sees very many must not allocate at each visit.
            first = new Slot(shape, index, longer);
        }
    }
}
