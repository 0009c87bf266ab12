package dev.bt.internal.lib.json;

import dev.bt.internal.value.Shape;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives one shape to the objects that have the same keys, in one document or in many. A layout earns its shape when it
 * comes a second time, and only so many do in each document, so the keys of a hostile one cost little.
 */
final class Layouts {
    private static final int MOST_KEYS = 128;
    private static final int MOST_CHARACTERS = 4096;
    private static final int MOST_SHAPES = 256;
    private static final WeakReference<Shape> NO_SHAPE = new WeakReference<>(null);

    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a List would slow every object down.
    private record Layout(String[] keys, WeakReference<Shape> shape) {}

    /**
     * Two neighbouring slots for each hash, so that two layouts which collide do not drive each other out. Threads share
     * it without a lock: its entries are immutable, and a lost one is only made again.
     */
    private static final @Nullable Layout[] RECENT = new Layout[128];

    private int shapesMade;

    /** The shape for the keys from {@code from} up to {@code to}, or null if the object should keep its own. */
    @Nullable
    Shape shapeOf(String[] keys, int from, int to) {
        if (from == to || to - from > MOST_KEYS) {
            return null;
        }
        int hash = (keys[from].hashCode() * 31 + keys[to - 1].hashCode()) * 31 + to - from;
        int first = hash * 2 & (RECENT.length - 1);
        for (int slot = first; slot <= first + 1; slot++) {
            Layout layout = RECENT[slot];
            if (layout != null && hasKeys(layout, keys, from, to)) {
                Shape shape = layout.shape.get();
                return shape != null ? shape : makeShape(layout.keys, slot);
            }
        }
        remember(Arrays.copyOfRange(keys, from, to), first);
        return null;
    }

    private static boolean hasKeys(Layout layout, String[] keys, int from, int to) {
        boolean same = layout.keys.length == to - from;
        for (int i = 0; same && i < layout.keys.length; i++) {
            same = layout.keys[i].equals(keys[from + i]);
        }
        return same;
    }

    private static void remember(String[] keys, int slot) {
        long characters = 0;
        for (String key : keys) {
            characters += key.length();
        }
        if (characters <= MOST_CHARACTERS) {
            RECENT[slot + 1] = RECENT[slot];
            RECENT[slot] = new Layout(keys, NO_SHAPE);
        }
    }

    private @Nullable Shape makeShape(String[] keys, int slot) {
        if (shapesMade == MOST_SHAPES) {
            return null;
        }
        shapesMade++;
        List<String> names = List.of(keys);
        if (new HashSet<>(names).size() < keys.length) {
            return null;
        }
        Shape shape = Shape.of(names);
        RECENT[slot] = new Layout(keys, new WeakReference<>(shape));
        return shape;
    }
}
