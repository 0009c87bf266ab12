package dev.bt.internal.analysis.site;

import dev.bt.annot.Takes;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.tools.GlobalObject;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The files that may share a run with one file: those that load it, and all that it or they load. */
public final class Neighbourhood {
    private final SiteGraph site;
    private final Set<IndexedFile> files = new LinkedHashSet<>();
    private final List<FileLink> linksAbove = new ArrayList<>();
    private final Set<String> given = new HashSet<>();
    private boolean isOpen;
    private boolean isIncomplete;
    private boolean isTest;

    Neighbourhood(IndexedFile file, SiteGraph site) {
        this.site = site;
        files.add(file);
        addLoaders();
        addLoaded();
    }

    private void addLoaders() {
        Set<Path> folders = new HashSet<>();
        for (Deque<IndexedFile> pending = new ArrayDeque<>(files); !pending.isEmpty(); ) {
            IndexedFile file = pending.remove();
            isTest |= file.isTest();
            if (site.isJob(file)) {
                given.add("job");
            }
            List<FileLink> links = new ArrayList<>(site.linksTo(file));
            for (Path folder = file.folder(); folder != null && folders.add(folder); folder = folder.getParent()) {
                links.addAll(site.computedLinksInto(folder));
            }
            for (FileLink link : links) {
                linksAbove.add(link);
                if (link.given() != null) {
                    given.addAll(link.given().keySet());
                } else {
                    isOpen |= file.isTemplate();
                }
                if (files.add(link.from())) {
                    pending.add(link.from());
                }
            }
        }
    }

    private void addLoaded() {
        Set<Path> folders = new HashSet<>();
        for (Deque<IndexedFile> pending = new ArrayDeque<>(files); !pending.isEmpty(); ) {
            IndexedFile file = pending.remove();
            noteUnwrittenNames(file);
            for (FileLink link : site.linksFrom(file)) {
                for (IndexedFile loaded : loadedBy(link, folders)) {
                    if (files.add(loaded)) {
                        pending.add(loaded);
                    }
                }
            }
        }
    }

    /** A rendered file leaves no variable behind, so only includes count. */
    private List<IndexedFile> loadedBy(FileLink link, Set<Path> seenFolders) {
        if (link.role() != Takes.Role.INCLUDED_FILE) {
            return List.of();
        }
        IndexedFile target = link.target() == null ? null : site.file(link.target());
        if (target != null) {
            isIncomplete |= target.hasErrors();
            return List.of(target);
        }
        isIncomplete = true;
        if (!link.isComputed()) {
            isOpen = true;
            return List.of();
        }
        Path folder = site.folderOf(link);
        return seenFolders.add(folder)
                ? site.files().stream()
                        .filter(file -> file.path().startsWith(folder))
                        .toList()
                : List.of();
    }

    /** A bare {@code use} and {@code eval} set names that the source does not spell as variables. */
    private void noteUnwrittenNames(IndexedFile file) {
        for (Expr.Use use : file.uses()) {
            GlobalObject object =
                    use.value() instanceof Expr.Name name ? site.builtins().object(name.text()) : null;
            if (!use.names().isEmpty()) {
                continue;
            }
            if (object != null) {
                given.addAll(object.imported());
            } else {
                isOpen = true;
            }
        }
        isOpen |= site.inference(file).runsCode();
    }

    public Set<IndexedFile> files() {
        return files;
    }

    /** The places that load the file, or load a file that does. */
    public List<FileLink> linksAbove() {
        return linksAbove;
    }

    /** The variables that come from a template's data, from the locals around a tag, or from a bare {@code use}. */
    public Set<String> given() {
        return given;
    }

    /** Whether variables of any name may be set, as by {@code eval} or data that is no literal. */
    public boolean isOpen() {
        return isOpen;
    }

    /** Whether code that could not be read may run too. */
    public boolean isIncomplete() {
        return isIncomplete || isOpen;
    }

    public boolean isTest() {
        return isTest;
    }
}
