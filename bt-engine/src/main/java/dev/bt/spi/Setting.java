package dev.bt.spi;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One setting, with its default and range. Its name everywhere is {@code BT_} and the name that it is made with. */
public final class Setting {
    /** Libraries take their timeouts as an {@code int}. */
    public static final int LONGEST_MS = Integer.MAX_VALUE;

    private record Range(long least, long most, @Nullable Setting ceiling) {}

    private final String key;

    /** A Long, a Boolean, a String or null. */
    private final @Nullable Object defaultValue;

    private final @Nullable Range range;
    private final boolean isSecret;

    private Setting(String name, @Nullable Object defaultValue, @Nullable Range range, boolean isSecret) {
        this.key = "BT_".concat(name);
        this.defaultValue = defaultValue;
        this.range = range;
        this.isSecret = isSecret;
    }

    public static Setting number(String name, long defaultValue, long least, long most) {
        return new Setting(name, defaultValue, new Range(least, most, null), false);
    }

    /** A number that may not exceed another setting either. */
    public static Setting number(String name, long defaultValue, long least, long most, Setting ceiling) {
        return new Setting(name, defaultValue, new Range(least, most, ceiling), false);
    }

    public static Setting toggle(String name, boolean defaultValue) {
        return new Setting(name, defaultValue, null, false);
    }

    public static Setting text(String name, @Nullable String defaultValue) {
        return new Setting(name, defaultValue, null, false);
    }

    /** Text that may hold a password, and so is never logged. */
    public static Setting secret(String name) {
        return new Setting(name, null, null, true);
    }

    /** The name in {@code web.xml}, system properties and the environment. */
    public String key() {
        return key;
    }

    /** A Long, a Boolean, a String, or null if there is no default. */
    public @Nullable Object defaultValue() {
        return defaultValue;
    }

    public boolean isSecret() {
        return isSecret;
    }

    @Nullable
    Setting ceiling() {
        return range == null ? null : range.ceiling;
    }

    Object parse(String text) {
        if (range != null) {
            return parseNumber(text, range);
        }
        if (defaultValue instanceof Boolean) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "1", "true", "yes", "on" -> true;
                case "0", "false", "no", "off" -> false;
                default -> throw refuse(text, "on or off");
            };
        }
        return text;
    }

    private long parseNumber(String text, Range range) {
        try {
            long number = Long.parseLong(text);
            if (number >= range.least && number <= range.most) {
                return number;
            }
        } catch (NumberFormatException e) {
            // The one message below serves both mistakes.
        }
        throw refuse(text, "an integer between " + range.least + " and " + range.most);
    }

    private BadSetting refuse(String text, String expected) {
        return new BadSetting(key + " must be " + expected + ", but is '" + text + "'");
    }

    @Override
    public String toString() {
        return key;
    }
}
