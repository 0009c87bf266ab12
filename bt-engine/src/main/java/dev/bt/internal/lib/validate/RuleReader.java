package dev.bt.internal.lib.validate;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.regex.Regex;
import dev.bt.internal.lib.validate.FieldRule.Bound;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads all rules before any data, so that a mistake in them shows whatever the visitor has sent. */
final class RuleReader {
    private static final int DEEPEST = 32;
    static final String OF_EVERY_TYPE = "type required default check message";

    /** Those of all types together. */
    static final String RULE_NAMES = OF_EVERY_TYPE + " min max one_of pattern trim of fields";

    private final BtObject rules;
    private final String key;
    private final int depth;
    private final Run run;
    private final FieldType type;

    private RuleReader(Object given, String key, int depth, Run run) {
        this.key = key;
        this.depth = depth;
        this.run = run;
        if (depth > DEEPEST) {
            throw new Fault("the rules of validate() contain themselves, or are nested more than " + DEEPEST + " deep");
        } else if (!(given instanceof BtObject) && !Values.isString(given)) {
            throw mistake("needs an object of rules or the name of a type, found " + Values.typeName(given));
        }
        this.rules = given instanceof BtObject object ? object : new BtObject().put("type", given);
        this.type = typeNamed(rules.textOr("type", FieldType.TEXT.label()));
    }

    static Map<String, FieldRule> fields(BtObject rules, Run run) {
        return fields(rules, "", 0, run);
    }

    private static Map<String, FieldRule> fields(BtObject rules, String prefix, int depth, Run run) {
        Map<String, FieldRule> fields = new LinkedHashMap<>();
        for (int i = 0; i < rules.size(); i++) {
            String name = rules.keyAt(i);
            fields.put(name, new RuleReader(rules.valueAt(i), prefix + name, depth, run).read());
        }
        return fields;
    }

    private FieldType typeNamed(String name) {
        for (FieldType known : FieldType.values()) {
            if (known.label().equals(name)) {
                return known;
            }
        }
        List<String> labels =
                Arrays.stream(FieldType.values()).map(FieldType::label).toList();
        throw mistake("has the unknown type '" + name + "'; the types are " + String.join(", ", labels));
    }

    private FieldRule read() {
        run.checkDeadline();
        type.rules.check(rules, "in validate(), the " + type.label() + " field '" + key + "'");
        return new FieldRule(
                type,
                Values.isTruthy(rules.getOrEmpty("required")),
                given("trim") == null || Values.isTruthy(rules.getOrEmpty("trim")),
                given("default"),
                bound("min"),
                bound("max"),
                choices(),
                pattern(),
                typed("check", Fn.class, "a function"),
                given("message") == null ? null : rules.textOr("message", ""),
                element(),
                members());
    }

    private @Nullable Object given(String rule) {
        Object value = rules.get(rule);
        return value instanceof Nil ? null : value;
    }

    private <T> @Nullable T typed(String rule, Class<T> wanted, String description) {
        Object value = given(rule);
        if (value != null && !wanted.isInstance(value)) {
            throw mistake("needs " + description + " as '" + rule + "', found " + Values.typeName(value));
        }
        return wanted.cast(value);
    }

    private Object converted(String rule, Object value, FieldType to) {
        Object converted = to.convert(Values.isString(value) ? value.toString() : value, run);
        if (converted == null) {
            throw mistake("needs the type " + to.label() + " in '" + rule + "', found '" + Values.text(value) + "'");
        }
        return converted;
    }

    private @Nullable Bound bound(String rule) {
        Object value = given(rule);
        if (value == null) {
            return null;
        }
        FieldType unit = type == FieldType.DATE || type == FieldType.DECIMAL ? type : FieldType.INT;
        // A day as the maximum takes in all its hours.
        boolean isLastDay = unit == FieldType.DATE
                && rule.equals("max")
                && Values.text(value).matches("\\d{4}-\\d\\d-\\d\\d");
        BigDecimal measure =
                unit.measure(converted(rule, isLastDay ? Values.text(value) + "T23:59:59.999" : value, unit));
        return new Bound(measure, unit == FieldType.DATE ? Values.text(value) : measure.toPlainString());
    }

    private @Nullable Set<Object> choices() {
        BtArray given = typed("one_of", BtArray.class, "an array");
        if (given == null) {
            return null;
        }
        Set<Object> choices = new HashSet<>();
        for (int i = 0; i < given.size(); i++) {
            choices.add(converted("one_of", given.get(i), type));
        }
        return choices;
    }

    /** A String must match the whole value, as the attribute {@code pattern} of HTML does. */
    private @Nullable Regex pattern() {
        Object value = rules.getOrEmpty("pattern");
        return Values.isString(value)
                ? Regex.of("^(?:" + value + ")$", "")
                : typed("pattern", Regex.class, "a Regex or a String");
    }

    private @Nullable FieldRule element() {
        return type == FieldType.LIST
                ? new RuleReader(Objects.requireNonNullElse(given("of"), new BtObject()), key + ".*", depth + 1, run)
                        .read()
                : null;
    }

    private Map<String, FieldRule> members() {
        BtObject members = typed("fields", BtObject.class, "an object");
        if (members == null && type == FieldType.OBJECT) {
            throw mistake("is an object, and so needs 'fields'");
        }
        return members == null ? Map.of() : fields(members, key + ".", depth + 1, run);
    }

    private Fault mistake(String problem) {
        return new Fault("in validate(), the field '" + key + "' " + problem);
    }
}
