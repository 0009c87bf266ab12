package dev.bt.spi.application;

import dev.bt.spi.EngineSettings;
import dev.bt.spi.Project;
import dev.bt.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a project keeps its database and files: in {@code BT_DATA_DIR}, or else in a folder of its own. */
public record DataFolder(Path path, boolean isInProject) {
    public static final String NAME_IN_PROJECT = ".data";

    /** Null for a webapp that names no folder, since a redeploy would erase one inside it. */
    public static @Nullable DataFolder of(Settings settings, Project project) {
        String chosen = settings.text(EngineSettings.DATA_DIR);
        if (chosen == null && project.webapp() && !settings.isOn(EngineSettings.DATA_IN_PROJECT)) {
            return null;
        }
        Path path = chosen != null ? Path.of(chosen) : project.root().resolve(NAME_IN_PROJECT);
        return new DataFolder(path.toAbsolutePath().normalize(), chosen == null);
    }

    /** Whether the file lies in the project's own data folder, which is inside the site but is never published. */
    public static boolean hidesInProject(Settings settings, Project project, Path file) {
        DataFolder folder = of(settings, project);
        return folder != null && folder.isInProject && file.startsWith(folder.path);
    }

    /** Makes the folder unless it is there, and gives its path. */
    public Path create() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path);
            if (isInProject) {
                Files.writeString(path.resolve(".gitignore"), "*\n");
            }
        }
        return path;
    }
}
