package dev.bt.internal.lib.json;

import dev.bt.internal.value.Shape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives one shape to the objects of a document that have the same keys. A layout earns its shape when it comes a second
 * time, and only so many do, so the keys of a hostile document cost little.
 */
final class Layouts {
    private static final int MOST_KEYS = 128;
    private static final int SLOTS = 64;
    private static final int MOST_SHAPES = 256;

    private static final class Layout {
        final String[] keys;

        @Nullable
        Shape shape;

        Layout(String[] keys) {
            this.keys = keys;
        }
    }

    /** Two neighbouring slots for each hash, so that two layouts which collide do not drive each other out. */
    private final @Nullable Layout[] recent = new Layout[SLOTS];

    private int shapesMade;

    /** The shape for the keys from {@code from} up to {@code to}, or null if the object should keep its own. */
    @Nullable
    Shape shapeOf(String[] keys, int from, int to) {
        if (from == to || to - from > MOST_KEYS) {
            return null;
        }
        int hash = (keys[from].hashCode() * 31 + keys[to - 1].hashCode()) * 31 + to - from;
        int first = hash * 2 & (SLOTS - 1);
        for (int slot = first; slot <= first + 1; slot++) {
            Layout layout = recent[slot];
            if (layout != null && hasKeys(layout, keys, from, to)) {
                return layout.shape != null ? layout.shape : makeShape(layout);
            }
        }
        recent[first + 1] = recent[first];
        recent[first] = new Layout(Arrays.copyOfRange(keys, from, to));
        return null;
    }

    private static boolean hasKeys(Layout layout, String[] keys, int from, int to) {
        boolean same = layout.keys.length == to - from;
        for (int i = 0; same && i < layout.keys.length; i++) {
            same = layout.keys[i].equals(keys[from + i]);
        }
        return same;
    }

    private @Nullable Shape makeShape(Layout layout) {
        if (shapesMade < MOST_SHAPES) {
            shapesMade++;
            List<String> keys = List.of(layout.keys);
            layout.shape = new HashSet<>(keys).size() == keys.size() ? Shape.of(keys) : null;
        }
        return layout.shape;
    }
}
