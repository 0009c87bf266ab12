package dev.bt.servlet.internal.route;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.BadSetting;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Project;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import jakarta.servlet.ServletContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The folder of a webapp's scripts. */
public final class Site {
    /** A context attribute. The command line sets it for the sites of a script, which may reach what the script may. */
    public static final String UNCONFINED = Site.class.getName() + ".unconfined";

    private final Path folder;
    private final boolean isConfined;
    private final boolean escapes;
    private final boolean isLinked;
    private final List<Path> otherFolders = new ArrayList<>();
    private final @Nullable Path webapp;
    private final PublicFolders publicFolders;
    private volatile Release release;
    private long swaps;

    /**
     * Finds the site, and puts its files into {@code copy} if they are packed.
     *
     * @param staticFolders the real paths of the folders that the host's framework publishes
     */
    public Site(Settings settings, ServletContext context, Path copy, List<Path> staticFolders) throws IOException {
        String root = rootSetting(settings);
        folder = SiteFolders.find(root, context, copy);
        if (UrlPaths.isContainerFolder(String.valueOf(folder.getFileName()))) {
            throw new BadSetting(WebSettings.WEB_ROOT.key() + " is '" + root
                    + "', which would open the webapp's own files to scripts;"
                    + " use a folder inside it, such as /WEB-INF/bt");
        }
        Path real = folder.toRealPath();
        isLinked = !SiteFolders.isInWebapp(root) && !real.equals(folder);
        String unpacked = context.getRealPath("/");
        webapp = unpacked != null && Files.isDirectory(Path.of(unpacked))
                ? Path.of(unpacked).toRealPath()
                : null;
        publicFolders = new PublicFolders(webapp, staticFolders, settings, context::getMimeType);
        isConfined = context.getAttribute(UNCONFINED) == null;
        escapes = settings.isOn(WebSettings.WEB_ESCAPE);
        addOtherFolders(settings);
        release = new Release(real, otherFolders, publicFolders, isConfined, escapes, swaps);
    }

    static String rootSetting(Settings settings) {
        return Objects.requireNonNullElse(settings.text(WebSettings.WEB_ROOT), "/");
    }

    private void addOtherFolders(Settings settings) throws IOException {
        String data = settings.text(EngineSettings.DATA_DIR);
        if (data != null) {
            try {
                otherFolders.add(Files.createDirectories(Path.of(data)).toRealPath());
            } catch (IOException | InvalidPathException e) {
                throw new BadSetting(EngineSettings.DATA_DIR.key()
                        + " must be a folder that exists or can be made, but is '" + data + "'");
            }
        }
        String roots = Objects.requireNonNullElse(settings.text(WebSettings.FS_ROOTS), "");
        for (String name : roots.split("[,\\n" + File.pathSeparator + "]", -1)) {
            if (!name.isBlank()) {
                Path root = Path.of(name.strip());
                if (!Files.isDirectory(root)) {
                    throw new BadSetting(WebSettings.FS_ROOTS.key() + " must list folders, but '" + root + "' is none");
                }
                otherFolders.add(root.toRealPath());
            }
        }
    }

    /** The script that a setting names, or null if the setting is unset. */
    public @Nullable SiteScript script(Settings settings, Setting setting) {
        String name = settings.text(setting);
        return name == null ? null : current().named(name);
    }

    /** What background work of the current release runs in. */
    public Project project() {
        return current().named("").project();
    }

    /** Stops start-up if the setting names a script that is not there. */
    public void requireScript(Settings settings, Setting setting) {
        SiteScript script = script(settings, setting);
        if (script != null && !Files.isRegularFile(script.file())) {
            throw new BadSetting(setting.key() + " must name a script in " + folder + ", but there is no '"
                    + settings.text(setting) + "'");
        }
    }

    /** To be called when a page that was found has vanished or become a template. */
    public void forgetPages() {
        release.forgetPages();
    }

    /** The real folder that {@code @} names now. */
    public Path root() {
        return current().folder();
    }

    /** The webapp's own folder, or null if it is packed. */
    @Nullable
    Path webapp() {
        return webapp;
    }

    Release current() {
        Release known = release;
        if (!isLinked) {
            return known;
        }
        try {
            return folder.toRealPath().equals(known.folder()) ? known : swap();
        } catch (IOException betweenUnlinkAndLink) {
            return known;
        }
    }

    /** Reads the link again under the lock, so that releases are numbered in the order of the swaps. */
    private synchronized Release swap() throws IOException {
        Path real = folder.toRealPath();
        if (!real.equals(release.folder())) {
            release = new Release(real, otherFolders, publicFolders, isConfined, escapes, ++swaps);
        }
        return release;
    }
}
