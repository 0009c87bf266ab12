package dev.bt.internal.lib.validate;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Nil;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One walk of the data along its rules. Bad data gives errors, and only a bad rule is a fault. */
public final class Validation {
    /** A list is left at this point, so that a huge one cannot make a far larger answer. */
    private static final int MOST_ERRORS = 1000;

    private static final Shape RESULT = Shape.of(List.of("ok", "values", "errors"));
    private static final String INVALID = "Is not valid.";

    private final Run run;
    private final BtObject errors = new BtObject();
    private int fieldsSeen;

    private Validation(Run run) {
        this.run = run;
    }

    @Builtin(
            name = "validate",
            added = true,
            doc = """
            Checks `data` against an object of rules, one for each field, and gives `{ok, values, errors}`. `values` \
            holds only the named fields, converted to their types. [Forms](../forms.md) lists the types and rules.""",
            example = "print validate({n: '0', extra: 1}, {n: {type: 'int', min: 1}}).errors",
            prints = "{\"n\":\"Must be at least 1.\"}")
    public static BtObject validate(
            Run run, Object data, @Takes(value = Takes.Role.RULES, keys = RuleReader.RULE_NAMES) BtObject rules) {
        Map<String, FieldRule> fields = RuleReader.fields(rules, run);
        Validation walk = new Validation(run);
        if (!(data instanceof BtObject || data instanceof Nil)) {
            walk.errors.put("", FieldType.OBJECT.mismatch);
        }
        BtObject values = walk.members(data instanceof BtObject object ? object : new BtObject(), fields, "");
        return BtObject.of(RESULT, walk.errors.size() == 0, values, walk.errors);
    }

    private BtObject members(BtObject data, Map<String, FieldRule> fields, String prefix) {
        BtObject values = new BtObject();
        fields.forEach((name, rule) -> values.put(name, field(data.getOrEmpty(name), rule, prefix + name, values)));
        return values;
    }

    /** The converted value, or {@code null} if the field is blank or wrong. */
    private Object field(Object sent, FieldRule rule, String key, BtObject earlier) {
        Budget.poll(fieldsSeen++);
        Object given = Values.isString(sent) ? TypedText.tidied(sent.toString(), rule.trims()) : sent;
        boolean isBlank = given instanceof Nil
                || given.equals("")
                || (rule.type() == FieldType.LIST
                        && rule.isRequired()
                        && given instanceof BtArray list
                        && list.size() == 0);
        if (isBlank && rule.fallback() != null) {
            return rule.fallback();
        } else if (isBlank && rule.isRequired()) {
            return fail(key, rule, "Is required.");
        } else if (isBlank && rule.type().absent() instanceof Nil) {
            return Nil.NULL;
        }
        // A list's lone element is tidied by its own rule.
        Object value = isBlank ? rule.type().absent() : rule.type().convert(rule.element() == null ? given : sent, run);
        String problem = value == null ? rule.type().mismatch : rule.problemWith(value);
        if (value == null || problem != null) {
            return fail(key, rule, Objects.requireNonNull(problem));
        }
        int errorsBefore = errors.size();
        Object whole = withParts(value, rule, key, earlier);
        return errors.size() > errorsBefore ? whole : checked(whole, rule, key, earlier);
    }

    private Object withParts(Object value, FieldRule rule, String key, BtObject earlier) {
        FieldRule element = rule.element();
        if (element != null && value instanceof BtArray list) {
            BtArray values = new BtArray();
            for (int i = 0; i < list.size() && errors.size() < MOST_ERRORS; i++) {
                values.add(field(list.get(i), element, key + "." + i, earlier));
            }
            return values.size() == list.size() ? values : fail(key, rule, "Has too many errors to list.");
        }
        return value instanceof BtObject object ? members(object, rule.fields(), key + ".") : value;
    }

    private Object checked(Object value, FieldRule rule, String key, BtObject earlier) {
        Fn check = rule.check();
        if (check == null) {
            return value;
        }
        // A built-in would take the second argument for one of its own.
        Object verdict = check instanceof ScriptFn ? check.call(run, value, earlier) : check.call(run, value);
        if (Values.isString(verdict) && !verdict.toString().isEmpty()) {
            errors.put(key, verdict.toString());
            return Nil.NULL;
        }
        boolean passes = verdict instanceof Nil || Values.isString(verdict) || Values.isTruthy(verdict);
        return passes ? value : fail(key, rule, INVALID);
    }

    private Object fail(String key, FieldRule rule, String problem) {
        errors.put(key, Objects.requireNonNullElse(rule.message(), problem));
        return Nil.NULL;
    }
}
