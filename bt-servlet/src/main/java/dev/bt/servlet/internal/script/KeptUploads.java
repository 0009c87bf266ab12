package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.request.Form;
import dev.bt.servlet.internal.request.Upload;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Follows a request's uploads through moves and copies, so that none is published as a page or script. */
final class KeptUploads {
    private final SiteContext siteContext;

    /** Real paths. */
    private final Set<Path> files = new HashSet<>();

    KeptUploads(Form form, SiteContext siteContext) throws IOException {
        this.siteContext = siteContext;
        for (Upload upload : form.uploads()) {
            files.add(real(upload.path()));
        }
    }

    void follow(Path source, Path target, ScriptRun run) throws IOException {
        if (!files.contains(real(source))) {
            return;
        }
        Path real = real(target);
        boolean isActive = ActiveContent.isName(target, siteContext) || ActiveContent.isName(real, siteContext);
        if (isActive && (isInSite(target, run) || isInSite(real, run))) {
            throw new Fault("the path '" + run.project().relative(target)
                    + "' is refused: a browser would run an upload of that type as a part of the site."
                    + " Keep it in BT_DATA_DIR, outside the site, and send it with send_file()");
        }
        files.add(real);
    }

    private boolean isInSite(Path file, ScriptRun run) {
        Path webapp = siteContext.site().webapp();
        return file.startsWith(run.project().root()) || (webapp != null && file.startsWith(webapp));
    }

    private static Path real(Path file) throws IOException {
        Path existing = file;
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        return existing.toRealPath().resolve(existing.relativize(file));
    }
}
