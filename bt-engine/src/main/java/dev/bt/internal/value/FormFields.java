package dev.bt.internal.value;

import java.util.List;
import java.util.Map;

/** The fields of a form or query. It remembers all their values, for a {@code for} straight over one of them. */
public final class FormFields extends BtObject {
    private final Map<String, List<String>> received;

    /** @param keepsLast whether a repeated field shows only its last value, and is not an Array */
    public FormFields(Map<String, List<String>> received, boolean keepsLast) {
        this.received = received;
        received.forEach((name, values) -> {
            boolean isArray = name.endsWith("[]") || (values.size() > 1 && !keepsLast);
            put(name, isArray ? BtArray.copyOf(values) : values.get(values.size() - 1));
        });
    }

    /** All values of a field that shows this text. If the script has replaced the field, that is the only one. */
    public BtArray valuesOf(String name, Object text) {
        List<String> values = received.get(name);
        boolean isUnchanged = values != null && values.get(values.size() - 1).equals(text);
        return BtArray.copyOf(values != null && isUnchanged ? values : List.of(text));
    }
}
