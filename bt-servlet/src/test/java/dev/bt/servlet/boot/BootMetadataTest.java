package dev.bt.servlet.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.servlet.internal.BootMetadata;
import dev.bt.servlet.internal.WebModule;
import dev.bt.spi.Setting;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class BootMetadataTest {
    private static final Map<String, ScriptObject> PROPERTIES = new LinkedHashMap<>();

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("metadata.json");
        BootMetadata.main(new String[] {"../docs/settings.md", file.toString()});
        ScriptObject metadata = (ScriptObject) ScriptValues.parseOwnJson(Files.readString(file));
        ScriptArray properties = (ScriptArray) metadata.get("properties");
        for (int i = 0; i < properties.size(); i++) {
            ScriptObject property = (ScriptObject) properties.get(i);
            PROPERTIES.put((String) property.get("name"), property);
        }
    }

    @Test
    void theNamesThatAnIdeOffersSetEverySettingAndNoOther() {
        Map<String, Object> offered = new LinkedHashMap<>();
        PROPERTIES.keySet().forEach(name -> offered.put(name, "1"));
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("application.properties", offered));
        environment.getPropertySources().remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);

        assertThat(BootSettings.of(environment).keySet())
                .containsExactlyInAnyOrderElementsOf(WebModule.ENGINE.knownSettings().stream()
                        .map(Setting::key)
                        .toList());
        assertThat(PROPERTIES).containsKey(BootSettings.BEANS);
    }

    @Test
    void everyPropertyIsDescribed() {
        assertThat(PROPERTIES.keySet())
                .filteredOn(name -> !(PROPERTIES.get(name).get("description") instanceof String text) || text.isBlank())
                .isEmpty();
    }

    @Test
    void aPropertyHasItsTypeAndDefault() {
        ScriptObject timeout = PROPERTIES.get("bt.io.timeout-ms");
        assertThat(timeout.get("type")).isEqualTo("java.lang.Long");
        assertThat(timeout.get("defaultValue")).isEqualTo(30_000L);
    }
}
