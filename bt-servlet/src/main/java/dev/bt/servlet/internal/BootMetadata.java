package dev.bt.servlet.internal;

import dev.bt.spi.Setting;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes the file from which an IDE completes {@code bt.} properties. The build runs it, so that it lacks no setting. */
public final class BootMetadata {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(BT_\\w+)` \\| (.*?) \\|(?:.*\\|)? (.*) \\|$");
    private static final Pattern LINK = Pattern.compile("\\[(.*?)]\\(.*?\\)");

    private BootMetadata() {}

    /** Takes the manual's page of settings, and the file to write. */
    public static void main(String[] files) throws IOException {
        Path target = Path.of(files[1]);
        Files.createDirectories(target.getParent());
        Files.writeString(target, of(Files.readString(Path.of(files[0]))));
    }

    static String of(String manual) {
        Map<String, MatchResult> rows = new HashMap<>();
        ROW.matcher(manual).results().forEach(row -> rows.put(row.group(1), row));
        ScriptArray properties = ScriptValues.newArray();
        properties.add(property("bt.beans", "java.util.List<java.lang.String>")
                .put("description", "The beans that scripts may call"));
        properties.add(property("management.health.bt.enabled", Boolean.class.getName())
                .put("description", "Whether Actuator reports the health of BT's pool")
                .put("defaultValue", true));
        for (Setting setting : WebModule.ENGINE.knownSettings()) {
            Object usual = setting.defaultValue();
            String name = setting.key()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("_", ".")
                    .replaceFirst("_", ".")
                    .replace('_', '-');
            ScriptObject property = property(name, (usual == null ? String.class : usual.getClass()).getName());
            MatchResult row = rows.get(setting.key());
            if (row != null) {
                property.put(
                        "description",
                        LINK.matcher(row.group(3)).replaceAll("$1").replace("`", ""));
                // A number that the manual does not spell out depends on the machine.
                if (usual != null && (!(usual instanceof Long) || row.group(2).startsWith(usual.toString()))) {
                    property.put("defaultValue", usual);
                }
            }
            properties.add(property);
        }
        return ScriptValues.json(ScriptValues.newObject().put("properties", properties));
    }

    private static ScriptObject property(String name, String type) {
        return ScriptValues.newObject().put("name", name).put("type", type);
    }
}
