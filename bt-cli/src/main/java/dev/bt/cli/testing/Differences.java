package dev.bt.cli.testing;

import dev.bt.spi.Deadline;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two values at every depth. */
final class Differences {
    private static final int MOST_LISTED = 10;
    private static final int MOST_SHOWN = 120;
    private static final int SHOWN_BEFORE = 40;

    private final List<String> found = new ArrayList<>();
    private final Deadline deadline;

    /** The containers that each one has been compared with, since a value may hold itself. */
    private final IdentityHashMap<Object, Set<Object>> compared = new IdentityHashMap<>();

    private Differences(Deadline deadline) {
        this.deadline = deadline;
    }

    /** One line for each of the first few places where they differ. */
    static List<String> between(Object actual, Object expected, Deadline deadline) {
        Differences differences = new Differences(deadline);
        differences.compare("", actual, expected);
        return differences.found;
    }

    /** Null stands for a key or an element that one side lacks. */
    private void compare(String place, @Nullable Object actual, @Nullable Object expected) {
        deadline.check();
        if (found.size() > MOST_LISTED) {
            return;
        }
        Map<String, Object> actualFields = fields(actual);
        Map<String, Object> expectedFields = fields(expected);
        if (actual == null || expected == null) {
            note(place, shown(actual), shown(expected));
        } else if (actual instanceof ScriptArray left && expected instanceof ScriptArray right) {
            int length = isNewPair(left, right) ? Math.max(left.size(), right.size()) : 0;
            for (int i = 0; i < length; i++) {
                compare(
                        place + "[" + i + "]",
                        i < left.size() ? left.get(i) : null,
                        i < right.size() ? right.get(i) : null);
            }
        } else if (actualFields != null && expectedFields != null) {
            if (isNewPair(actual, expected)) {
                Set<String> keys = new LinkedHashSet<>(expectedFields.keySet());
                keys.addAll(actualFields.keySet());
                keys.forEach(key -> compare(place + "." + key, actualFields.get(key), expectedFields.get(key)));
            }
        } else if (ScriptValues.isString(actual) && ScriptValues.isString(expected)) {
            compareTexts(place, ScriptValues.text(actual), ScriptValues.text(expected));
        } else if (!areEqual(actual, expected)) {
            note(place, shown(actual), shown(expected));
        }
    }

    private boolean isNewPair(Object actual, Object expected) {
        return compared.computeIfAbsent(actual, key -> Collections.newSetFromMap(new IdentityHashMap<>(1)))
                .add(expected);
    }

    private static @Nullable Map<String, Object> fields(@Nullable Object value) {
        List<String> keys = value instanceof LibraryValue library ? library.keys() : null;
        if (keys == null && !(value instanceof ScriptObject)) {
            return null;
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        if (value instanceof ScriptObject object) {
            for (int i = 0; i < object.size(); i++) {
                fields.put(object.keyAt(i), object.valueAt(i));
            }
        } else if (value instanceof LibraryValue library && keys != null) {
            keys.forEach(key -> fields.put(key, Objects.requireNonNullElse(library.property(key), Nil.EMPTY)));
        }
        return fields;
    }

    private void compareTexts(String place, String actual, String expected) {
        int first = Arrays.mismatch(actual.toCharArray(), expected.toCharArray());
        if (first >= 0) {
            int start =
                    Math.max(actual.length(), expected.length()) > MOST_SHOWN ? Math.max(0, first - SHOWN_BEFORE) : 0;
            String cut = start > 0 ? "..." : "";
            note(place, cut + shown(actual.substring(start)), cut + shown(expected.substring(start)));
        }
    }

    private static boolean areEqual(Object actual, Object expected) {
        BigDecimal left = number(actual);
        BigDecimal right = number(expected);
        if (left != null && right != null) {
            return left.compareTo(right) == 0;
        }
        Double order = actual instanceof LibraryValue value && value.getClass().isInstance(expected)
                ? value.order(expected)
                : null;
        return order != null ? order == 0 : actual.equals(expected);
    }

    private static @Nullable BigDecimal number(Object value) {
        if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        } else if (value instanceof Double real) {
            return Double.isFinite(real) ? BigDecimal.valueOf(real) : null;
        }
        return value instanceof LibraryValue library ? library.asNumber() : null;
    }

    private void note(String place, String actual, String expected) {
        found.add(
                found.size() == MOST_LISTED
                        ? "and more"
                        : (place.isEmpty() ? "" : "at " + place + ", ") + "expected " + expected + " but found "
                                + actual);
    }

    private static String shown(@Nullable Object value) {
        if (value == null) {
            return "nothing";
        } else if (value instanceof Nil) {
            return value == Nil.EMPTY ? "empty" : "null";
        }
        try {
            String text = ScriptValues.isString(value) ? ScriptValues.json(value) : ScriptValues.text(value);
            return (value instanceof LibraryValue ? ScriptValues.typeName(value) + " " : "")
                    + LogText.clipped(text, MOST_SHOWN);
        } catch (Fault hasNoText) {
            return "a value of type " + ScriptValues.typeName(value);
        }
    }
}
