package dev.bt.spi;

import dev.bt.spi.text.Spelling;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The checked values of the settings of some modules. */
public final class Settings {
    /** Settings of the reference runtime for threads and queues that do not exist here. Sites may still set them. */
    private static final List<String> WITHOUT_EFFECT =
            List.of("BT_IO_WORKERS", "BT_WEB_WORKERS", "BT_TIMER_EVENT_QUEUE");

    private final List<Setting> known;

    /** Only those that have been set. */
    private final Map<Setting, Object> values = new HashMap<>();

    /**
     * Takes each setting from the first place that has it.
     *
     * @param explicit what was set for this engine alone; an unknown {@code BT_} name is refused there
     * @throws BadSetting if a value is malformed or out of range
     */
    public Settings(List<Setting> known, Map<String, String> explicit, Map<String, String> environment) {
        this.known = known;
        List<String> keys = new ArrayList<>();
        for (Setting setting : known) {
            String key = setting.key();
            keys.add(key);
            String text = explicit.getOrDefault(key, System.getProperty(key, environment.get(key)));
            if (text != null && !text.isBlank()) {
                values.put(setting, setting.parse(text.strip()));
            }
        }
        for (String key : explicit.keySet()) {
            if (WITHOUT_EFFECT.contains(key)) {
                ScriptRuntime.log().log(Level.WARNING, key + " has no effect here and can be removed");
            } else if (key.startsWith("BT_") && !keys.contains(key)) {
                throw new BadSetting(key + " is not a setting" + Spelling.suggestion(key, keys));
            }
        }
        for (Setting setting : known) {
            checkCeiling(setting);
        }
    }

    /** The engine's own settings, then those of the modules. */
    public static List<Setting> of(List<LibraryModule> modules) {
        List<Setting> settings = new ArrayList<>(EngineSettings.ALL);
        for (LibraryModule module : modules) {
            settings.addAll(module.settings());
        }
        return List.copyOf(settings);
    }

    private void checkCeiling(Setting setting) {
        Setting ceiling = setting.ceiling();
        if (ceiling != null && number(setting) > number(ceiling)) {
            throw new BadSetting(setting.key() + " must be at most " + ceiling.key() + " (" + number(ceiling)
                    + "), but is '" + number(setting) + "'");
        }
    }

    public List<Setting> known() {
        return known;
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
        return Objects.requireNonNull(inForce(setting));
    }

    /** The value of any setting as text, or null if it is unset and has no default. */
    public @Nullable String text(Setting setting) {
        Object value = inForce(setting);
        return value == null ? null : value.toString();
    }

    public boolean isDefault(Setting setting) {
        return Objects.equals(inForce(setting), setting.defaultValue());
    }

    /** Whether somebody has given it a value, even if that is its default. */
    public boolean isSet(Setting setting) {
        return values.containsKey(setting);
    }

    private @Nullable Object inForce(Setting setting) {
        return values.getOrDefault(setting, setting.defaultValue());
    }
}
