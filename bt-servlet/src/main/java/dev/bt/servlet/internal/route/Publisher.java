package dev.bt.servlet.internal.route;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Project;
import dev.bt.spi.Settings;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which files the container may send as they are. */
public final class Publisher {
    private static final String WELL_KNOWN = "/.well-known/";
    private static final List<String> INDEXES = List.of("index.html", "index.htm");
    private static final Set<String> ASSETS = Set.of(
            "html",
            "htm",
            "css",
            "js",
            "mjs",
            "wasm",
            "webmanifest",
            "txt",
            "pdf",
            "png",
            "jpg",
            "jpeg",
            "gif",
            "svg",
            "webp",
            "avif",
            "ico",
            "bmp",
            "woff",
            "woff2",
            "ttf",
            "otf",
            "eot",
            "mp3",
            "mp4",
            "m4a",
            "webm",
            "ogg",
            "oga",
            "ogv",
            "opus",
            "wav",
            "flac",
            "mov",
            "vtt");

    private final ServletContext context;
    private final Layout layout;
    private final @Nullable Path webapp;
    private final boolean isOwnSite;
    private final boolean holdsData;

    public Publisher(Site site, Settings settings, ServletContext context) {
        this.context = context;
        this.layout = new Layout(settings);
        this.webapp = site.webapp();
        this.isOwnSite = settings.isOn(WebSettings.WEB_SITE);
        this.holdsData = settings.isOn(EngineSettings.DATA_IN_PROJECT);
    }

    public boolean isOwnSite() {
        return isOwnSite;
    }

    /** Whether a request may go on to a servlet that is not ours and is mapped in that way. */
    public boolean allows(String path, @Nullable MappingMatch match, boolean fromClient) throws IOException {
        boolean servesFiles = match == MappingMatch.DEFAULT || match == null;
        if (UrlPaths.resemblesScript(path) && (servesFiles || mayBeFile(path))) {
            return false;
        }
        if (holdsData && UrlPaths.isInDataFolder(path)) {
            return false;
        }
        if (fromClient && !UrlPaths.isCanonical(path) && (isOwnSite || UrlPaths.isContainerPrivate(path))) {
            return false;
        }
        if (servesFiles && linksToPrivateFile(path)) {
            return false;
        }
        if (!isOwnSite || !fromClient) {
            return true;
        }
        return servesFiles ? isPublished(path) : !UrlPaths.extension(path).startsWith("jsp");
    }

    /** Whether the path is a file that the container has no media type for, so that a browser would guess one. */
    public boolean isUntypedFile(String path) {
        try {
            return webapp != null
                    && context.getMimeType(path) == null
                    && Files.isRegularFile(Path.of(webapp.toString(), path));
        } catch (InvalidPathException noSuchFile) {
            return false;
        }
    }

    /** A host's own servlet may use such a URL for something else, unless its folder is there to be served. */
    private boolean mayBeFile(String path) {
        if (!UrlPaths.isCanonical(path)) {
            return true;
        }
        Set<String> siblings =
                context.getResourcePaths(path.substring(0, path.lastIndexOf('/', path.length() - 2) + 1));
        return siblings != null && siblings.stream().anyMatch(UrlPaths::resemblesScript);
    }

    private boolean linksToPrivateFile(String path) {
        try {
            Path file = webapp == null ? null : Path.of(webapp.toString(), path);
            if (webapp == null || file == null || !Files.isSymbolicLink(file)) {
                return false;
            }
            Path target = file.toRealPath();
            String name =
                    "/" + Project.text(target.startsWith(webapp) ? webapp.relativize(target) : target.getFileName());
            return UrlPaths.resemblesScript(name) || (isOwnSite && isPrivate(name));
        } catch (IOException | InvalidPathException noSuchFile) {
            return false;
        }
    }

    private static boolean isPrivate(String path) {
        String rest = path.startsWith(WELL_KNOWN) ? path.substring(WELL_KNOWN.length() - 1) : path;
        return UrlPaths.isHidden(rest) || UrlPaths.isContainerPrivate(path);
    }

    private boolean isPublished(String path) throws IOException {
        if (isPrivate(path)) {
            return false;
        }
        String folder = SiteFolders.slashed(path);
        Set<String> children = context.getResourcePaths(folder);
        if (children != null && !children.isEmpty()) {
            return hasIndex(folder, children);
        }
        return isPublicName(path, layout) && !path.endsWith("/") && isPlainFile(path);
    }

    /** Whether a webapp that is nothing but a BT site publishes a file at that path. */
    static boolean isPublicName(String path, Layout layout) {
        return !isPrivate(path)
                && (ASSETS.contains(UrlPaths.extension(path)) || layout.isStatic(path) || path.startsWith(WELL_KNOWN));
    }

    /** Some containers list a folder that has none, and send a welcome file without asking the filters again. */
    private boolean hasIndex(String folder, Set<String> children) throws IOException {
        for (String index : INDEXES) {
            if (children.contains(folder + index)) {
                return isPlainFile(folder + index) && !linksToPrivateFile(folder + index);
            }
        }
        return children.contains(folder + "index.bt");
    }

    private boolean isPlainFile(String path) throws IOException {
        try (InputStream content = context.getResourceAsStream(path)) {
            return content != null && !TemplateFiles.isTemplate(content);
        }
    }
}
