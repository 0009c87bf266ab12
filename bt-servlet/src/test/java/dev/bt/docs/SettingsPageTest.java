package dev.bt.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.internal.lib.sql.db.DbSettings;
import dev.bt.servlet.internal.WebModule;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the manual's list of settings to the ones that exist. */
class SettingsPageTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(BT_\\w+)` \\| `?(.+?)`? \\| (.+?) \\|");

    private static Map<String, MatchResult> rows() throws IOException {
        Map<String, MatchResult> rows = new HashMap<>();
        ROW.matcher(Files.readString(Path.of("../docs/settings.md")))
                .results()
                .forEach(row -> rows.put(row.group(1), row));
        return rows;
    }

    private static Settings with(Setting setting, long value) {
        Map<String, String> values = new HashMap<>(Map.of(
                DbSettings.MYSQL.maxConnections().key(),
                "1024",
                DbSettings.DB.maxConnections().key(),
                "1024"));
        values.put(setting.key(), Long.toString(value));
        return WebModule.ENGINE.settings(values, Map.of());
    }

    @Test
    void listsEverySettingAndNoOther() throws IOException {
        assertThat(rows().keySet())
                .containsExactlyInAnyOrderElementsOf(WebModule.ENGINE.knownSettings().stream()
                        .map(Setting::key)
                        .toList());
    }

    @Test
    void givesTheTrueDefaultsAndRanges() throws IOException {
        Settings defaults = WebModule.ENGINE.settings(Map.of(), Map.of());
        rows().forEach((key, row) -> {
            Setting setting = defaults.known().stream()
                    .filter(known -> known.key().equals(key))
                    .findFirst()
                    .orElseThrow();
            String shown = row.group(2);
            String[] range = row.group(3).split(" ", -1);
            switch (range[0]) {
                case "switch" -> assertThat(shown).as(key).isEqualTo(defaults.isOn(setting) ? "on" : "off");
                case "text" ->
                    assertThat(shown).as(key).isEqualTo(Objects.requireNonNullElse(defaults.text(setting), "none"));
                default -> {
                    if (!shown.equals("CPUs")) {
                        assertThat(shown).as(key).isEqualTo(defaults.text(setting));
                    }
                    assertRange(
                            setting,
                            Long.parseLong(range[0]),
                            range[2].equals("more") ? Integer.MAX_VALUE : Long.parseLong(range[2]));
                }
            }
        });
    }

    private static void assertRange(Setting setting, long least, long most) {
        assertThat(with(setting, least).number(setting)).isEqualTo(least);
        assertThat(with(setting, most).number(setting)).isEqualTo(most);
        assertThatThrownBy(() -> with(setting, least - 1)).as(setting.key()).isInstanceOf(BadSetting.class);
        assertThatThrownBy(() -> with(setting, most + 1)).as(setting.key()).isInstanceOf(BadSetting.class);
    }
}
