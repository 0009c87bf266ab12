package dev.bt.servlet.boot;

import dev.bt.servlet.internal.WebModule;
import dev.bt.spi.Setting;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Reads settings from Boot's properties, where {@code bt.io.timeout-ms} and {@code BT_IO_TIMEOUT_MS} are one name. */
final class BootSettings {
    /** It names beans, and is no setting of the filter. */
    static final String BEANS = "bt.beans";

    private BootSettings() {}

    /** A misspelt name is kept, so that the filter refuses it and suggests the right one. */
    static Map<String, String> of(ConfigurableEnvironment environment) {
        Map<String, String> keysByLetters = new HashMap<>();
        for (Setting setting : WebModule.ENGINE.knownSettings()) {
            keysByLetters.put(letters(setting.key()), setting.key());
        }
        Map<String, String> settings = new HashMap<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> properties) {
                for (String name : properties.getPropertyNames()) {
                    String spelt =
                            name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
                    String known = keysByLetters.get(letters(spelt));
                    if (spelt.startsWith("BT_")
                            && !spelt.startsWith("BT_BEANS")
                            && (known != null || !isSharedWithOtherPrograms(source))) {
                        settings.putIfAbsent(known != null ? known : spelt, environment.getProperty(name, ""));
                    }
                }
            }
        }
        return settings;
    }

    private static boolean isSharedWithOtherPrograms(PropertySource<?> source) {
        return source.getName().equals(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME)
                || source.getName().equals(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
    }

    private static String letters(String key) {
        return key.replace("_", "");
    }
}
