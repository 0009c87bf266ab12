package dev.bt.servlet.internal.route;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.spi.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The site's scripts in one real folder. Swapping a linked root starts a new release, and no request sees two. */
final class Release {
    /** Links can give one file endless names. */
    private static final int KNOWN_PAGES = 16_384;

    private final Project project;
    private final Project privateViews;

    /** Pages that have been found, so that routing them again costs no file-system call. */
    private final Cache<String, SiteScript> pages = newCache();

    private final Cache<String, @Nullable SiteScript> views = newCache();

    Release(
            Path folder,
            List<Path> otherFolders,
            PublicFolders publicFolders,
            boolean isConfined,
            boolean escapes,
            long serial) {
        Project.Guard guard = isConfined
                ? new Confinement(folder, otherFolders, publicFolders, false, serial)
                : new PublicationGuard(folder, publicFolders);
        project = new Project(folder, guard, true, escapes);
        privateViews =
                new Project(folder, new Confinement(folder, otherFolders, publicFolders, true, serial), true, escapes);
    }

    private static <V extends @Nullable SiteScript> Cache<String, V> newCache() {
        return Caffeine.newBuilder()
                .maximumSize(KNOWN_PAGES)
                .executor(Runnable::run)
                .build();
    }

    Path folder() {
        return project.root();
    }

    /** The script of a name that a setting gives, whether or not it exists. */
    SiteScript named(String name) {
        String relative = name.startsWith("/") ? name.substring(1) : name;
        return new SiteScript(
                UrlPaths.isContainerPrivate(relative) ? privateViews : project,
                folder().resolve(relative).normalize());
    }

    /** The page at a path that starts with a slash, or null if no page is there. */
    @Nullable
    SiteScript page(String path, boolean mayBePrivate) {
        SiteScript page = pages.getIfPresent(path);
        if (page == null) {
            page = UrlPaths.isHidden(path) ? null : find(path, false);
            if (page != null) {
                pages.put(path, page);
            }
        }
        return page == null || (page.project().guard() == privateViews.guard() && !mayBePrivate) ? null : page;
    }

    /** As {@link #page}, but it may also be a template, or have a name that begins with {@code _}. */
    @Nullable
    SiteScript view(String path) {
        return views.get(path, same -> path.contains("/.") ? null : find(path, true));
    }

    void forgetPages() {
        views.invalidateAll();
        pages.invalidateAll();
    }

    private @Nullable SiteScript find(String path, boolean mayBeTemplate) {
        if (!UrlPaths.isScript(path) || !UrlPaths.isCanonical(path)) {
            return null;
        }
        try {
            SiteScript script = named(path);
            Path file = script.file();
            // Where the file system ignores case, another spelling would slip past the container's constraints.
            boolean isPage = !UrlPaths.isTest(path)
                    && file.startsWith(folder())
                    && Files.isRegularFile(file)
                    && file.toRealPath(LinkOption.NOFOLLOW_LINKS).toString().equals(file.toString())
                    && (mayBeTemplate || !TemplateFiles.isTemplate(file));
            return isPage ? script : null;
        } catch (IOException | InvalidPathException noSuchPage) {
            return null;
        }
    }
}
