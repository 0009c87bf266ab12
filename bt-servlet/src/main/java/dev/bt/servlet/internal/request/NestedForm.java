package dev.bt.servlet.internal.request;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds {@code web.form}: {@code lines[0][sku]=a} gives {@code {lines: [{sku: 'a'}]}}. */
public final class NestedForm {
    private static final int DEEPEST = 8;

    /** An index only orders, so it is compared as text and may be of any size. */
    private static final Comparator<String> BY_INDEX =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** The values that were sent under exactly this name. */
    private final List<String> values = new ArrayList<>(1);

    private final Map<String, NestedForm> keyed = new LinkedHashMap<>();

    /** One for each {@code []}. */
    private final List<NestedForm> appended = new ArrayList<>();

    private NestedForm() {}

    /** The fields as nested data, or a {@link Refusal} if a name nests too deep. */
    public static ScriptObject of(Map<String, List<String>> fields) {
        NestedForm root = new NestedForm();
        fields.forEach((name, sent) -> {
            List<String> keys = keysOf(name);
            for (String value : sent) {
                NestedForm node = root.child(keys.get(0));
                for (String key : keys.subList(1, keys.size())) {
                    node = key.isEmpty() ? node.append() : node.child(key);
                }
                node.values.add(value);
            }
        });
        return root.toObject();
    }

    /**
     * The value of a JSON body, which counts as no fields unless it is an object or array.
     *
     * @throws Refusal if it nests too deep
     */
    public static Object ofJson(Object json) {
        checkDepth(json, 1);
        return json instanceof ScriptObject || json instanceof ScriptArray ? json : ScriptValues.newObject();
    }

    private static void checkDepth(Object value, int depth) {
        if (depth > DEEPEST && (value instanceof ScriptObject || value instanceof ScriptArray)) {
            throw tooDeep();
        } else if (value instanceof ScriptObject object) {
            for (int i = 0; i < object.size(); i++) {
                checkDepth(object.valueAt(i), depth + 1);
            }
        } else if (value instanceof ScriptArray array) {
            for (int i = 0; i < array.size(); i++) {
                checkDepth(array.get(i), depth + 1);
            }
        }
    }

    private static Refusal tooDeep() {
        return Refusal.malformed("Web request form is nested more than " + DEEPEST + " deep");
    }

    /** A name whose brackets are not of the form {@code a[b][c]} is one plain key. */
    private static List<String> keysOf(String name) {
        int open = name.indexOf('[');
        if (open <= 0) {
            return List.of(name);
        }
        List<String> keys = new ArrayList<>(List.of(name.substring(0, open)));
        while (open < name.length()) {
            int close = name.indexOf(']', open);
            if (name.charAt(open) != '[' || close < 0) {
                return List.of(name);
            } else if (keys.size() == DEEPEST) {
                throw tooDeep();
            }
            keys.add(name.substring(open + 1, close));
            open = close + 1;
        }
        return keys;
    }

    private NestedForm child(String key) {
        return keyed.computeIfAbsent(key, unused -> new NestedForm());
    }

    private NestedForm append() {
        NestedForm element = new NestedForm();
        appended.add(element);
        return element;
    }

    private Object toValue() {
        if (keyed.isEmpty() && appended.isEmpty() && values.size() == 1) {
            return values.get(0);
        }
        if (keyed.keySet().stream().allMatch(NestedForm::isIndex)) {
            return elements(keyed.entrySet().stream()
                    .map(entry -> Map.entry(withoutLeadingZeros(entry.getKey()), entry.getValue()))
                    .sorted(Map.Entry.comparingByKey(BY_INDEX))
                    .map(Map.Entry::getValue)
                    .toList());
        }
        // Values with no key of their own are kept, so that a name which was sent in two shapes loses nothing.
        return values.isEmpty() && appended.isEmpty() ? toObject() : toObject().put("", elements(List.of()));
    }

    private ScriptObject toObject() {
        ScriptObject object = ScriptValues.newObject();
        keyed.forEach((key, node) -> object.put(key, node.toValue()));
        return object;
    }

    private ScriptArray elements(List<NestedForm> indexed) {
        ScriptArray array = ScriptValues.arrayOf(values);
        indexed.forEach(node -> array.add(node.toValue()));
        appended.forEach(node -> array.add(node.toValue()));
        return array;
    }

    private static boolean isIndex(String key) {
        return key.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    private static String withoutLeadingZeros(String index) {
        int start = 0;
        while (index.startsWith("0", start)) {
            start++;
        }
        return index.substring(start);
    }
}
