package dev.bt.internal.lib.json;

import dev.bt.internal.value.Shape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives one shape to the objects that have the same keys, in one document or in many. A layout earns its shape when it
 * comes a second time, and only so many in a document do, so the keys of a hostile one cost little.
 */
final class Layouts {
    private static final int MOST_KEYS = 128;
    private static final int MOST_CHARACTERS = 4096;
    private static final int SLOTS = 256;
    private static final int MOST_SHAPES = 256;

    /** It never changes, so threads share it without a lock. */
    private static final class Layout {
        final String[] keys;
        final @Nullable Shape shape;

        Layout(String[] keys, @Nullable Shape shape) {
            this.keys = keys;
            this.shape = shape;
        }
    }

    /** Two neighbouring slots for each hash, so that two layouts which collide do not drive each other out. */
    private static final @Nullable Layout[] RECENT = new Layout[SLOTS];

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
            Layout layout = RECENT[slot];
            if (layout != null && hasKeys(layout, keys, from, to)) {
                return layout.shape != null ? layout.shape : makeShape(layout.keys, slot);
            }
        }
        note(Arrays.copyOfRange(keys, from, to), first);
        return null;
    }

    private static boolean hasKeys(Layout layout, String[] keys, int from, int to) {
        boolean same = layout.keys.length == to - from;
        for (int i = 0; same && i < layout.keys.length; i++) {
            same = layout.keys[i].equals(keys[from + i]);
        }
        return same;
    }

    private static void note(String[] keys, int slot) {
        long characters = 0;
        for (String key : keys) {
            characters += key.length();
        }
        if (characters <= MOST_CHARACTERS) {
            RECENT[slot + 1] = RECENT[slot];
            RECENT[slot] = new Layout(keys, null);
        }
    }

    private @Nullable Shape makeShape(String[] keys, int slot) {
        if (shapesMade == MOST_SHAPES) {
            return null;
        }
        shapesMade++;
        List<String> names = List.of(keys);
        Shape shape = new HashSet<>(names).size() == names.size() ? Shape.of(names) : null;
        RECENT[slot] = new Layout(keys, shape);
        return shape;
    }
}
