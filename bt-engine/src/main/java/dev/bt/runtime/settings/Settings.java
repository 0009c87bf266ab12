package dev.bt.runtime.settings;

import dev.bt.runtime.Platform;
import dev.bt.runtime.text.Spelling;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The checked values of all settings. */
public final class Settings {
    /** Settings of the reference runtime for threads and queues that do not exist here. Sites may still set them. */
    private static final List<String> WITHOUT_EFFECT =
            List.of("BT_IO_WORKERS", "BT_WEB_WORKERS", "BT_TIMER_EVENT_QUEUE", "BT_NET_WRITE_QUEUE");

    private final Map<Setting, @Nullable Object> values = new EnumMap<>(Setting.class);

    /**
     * Takes each setting from the first place that has it.
     *
     * @param explicit what was set for this engine alone; an unknown {@code BT_} name is refused there
     * @throws BadSetting if a value is malformed or out of range
     */
    public Settings(Map<String, String> explicit, Map<String, String> environment) {
        List<String> keys = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            String key = setting.key();
            keys.add(key);
            String text = explicit.getOrDefault(key, System.getProperty(key, environment.get(key)));
            values.put(setting, text == null || text.isBlank() ? setting.defaultValue : setting.parse(text.strip()));
        }
        for (String key : explicit.keySet()) {
            if (WITHOUT_EFFECT.contains(key)) {
                Platform.log().log(Level.WARNING, key + " has no effect here and can be removed");
            } else if (key.startsWith("BT_") && !keys.contains(key)) {
                throw new BadSetting(key + " is not a setting" + Spelling.suggestion(key, keys));
            }
        }
        requireOrder(Setting.MYSQL_POOL_MIN_CONNECTIONS, Setting.MYSQL_POOL_MAX_CONNECTIONS);
    }

    private void requireOrder(Setting smaller, Setting larger) {
        if (number(smaller) > number(larger)) {
            throw new BadSetting(smaller.key() + " must be at most " + larger.key() + " (" + number(larger)
                    + "), but is '" + number(smaller) + "'");
        }
    }

    /** The value of a numeric setting. */
    public int number(Setting setting) {
        return ((Long) value(setting)).intValue();
    }

    /** The value of a switch. */
    public boolean isOn(Setting setting) {
        return (Boolean) value(setting);
    }

    /** The value of a numeric setting or a switch, as a script sees it. */
    public Object value(Setting setting) {
        return Objects.requireNonNull(values.get(setting));
    }

    /** The value of any setting as text, or null if it is unset and has no default. */
    public @Nullable String text(Setting setting) {
        Object value = values.get(setting);
        return value == null ? null : value.toString();
    }

    public boolean isDefault(Setting setting) {
        return Objects.equals(values.get(setting), setting.defaultValue);
    }
}
