package dev.bt.servlet.internal.route;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Project;
import dev.bt.spi.Settings;
import dev.bt.spi.application.DataFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The folders from which the container or the host's framework sends files. All paths are real ones. */
final class PublicFolders {
    private final @Nullable Path webapp;
    private final List<Path> ofFramework;
    private final Settings settings;
    private final Layout layout;
    private final boolean isOwnSite;
    private final Function<String, @Nullable String> mediaTypes;

    PublicFolders(
            @Nullable Path webapp,
            List<Path> ofFramework,
            Settings settings,
            Function<String, @Nullable String> mediaTypes) {
        this.webapp = webapp;
        this.ofFramework = ofFramework;
        this.settings = settings;
        this.layout = new Layout(settings);
        this.isOwnSite = settings.isOn(WebSettings.WEB_SITE);
        this.mediaTypes = mediaTypes;
    }

    boolean hold(Path file) {
        return (webapp != null && file.startsWith(webapp)) || isFrameworks(file);
    }

    private boolean isFrameworks(Path file) {
        return ofFramework.stream().anyMatch(file::startsWith);
    }

    /** Whether a visitor who knows the file's name can download it. */
    boolean publish(Path file) {
        if (webapp == null || !file.startsWith(webapp) || isFrameworks(file)) {
            return isFrameworks(file);
        }
        String path = "/" + Project.text(webapp.relativize(file));
        return isOwnSite ? Publisher.isPublicName(path, layout) : !UrlPaths.isContainerPrivate(path);
    }

    /** Whether the file is in the site's own data folder, to which the container is never let through. */
    boolean withhold(Path file, Project project) {
        return DataFolder.hidesInProject(settings, project, file) && !isFrameworks(file);
    }

    /** Whether a browser may run script in a file of that name. */
    boolean isActive(Path file) {
        return ActiveContent.isName(file, mediaTypes);
    }
}
