package dev.bt.internal.analysis.site;

import dev.bt.annot.Takes;
import dev.bt.internal.analysis.Symbol;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files of one site or folder, and which of them load which, at one moment. */
public final class SiteGraph {
    private final Set<Path> seen;
    private final SiteRoot root;
    private final KnownBuiltins builtins;
    private final Map<Path, IndexedFile> files = new LinkedHashMap<>();
    private final Map<IndexedFile, List<FileLink>> outgoing = new HashMap<>();
    private final Map<Path, List<FileLink>> incoming = new HashMap<>();

    /** The links whose path is computed, by the folder that they may load any file from. */
    private final Map<Path, List<FileLink>> computed = new HashMap<>();

    private final Map<String, List<IndexedFile>> writers = new HashMap<>();
    private final Set<@Nullable Path> separate = new HashSet<>();
    private final Set<@Nullable Path> jobs = new HashSet<>();
    private final Set<String> keys = new HashSet<>();
    private final Map<IndexedFile, Inference> inferences = new HashMap<>();

    /** @param loader gives null for a file that cannot be read */
    SiteGraph(
            SiteRoot root,
            KnownBuiltins builtins,
            Collection<Path> starts,
            Function<Path, @Nullable IndexedFile> loader) {
        this.root = root;
        this.builtins = builtins;
        this.seen = new LinkedHashSet<>(starts);
        Deque<Path> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            IndexedFile file = loader.apply(pending.remove());
            if (file != null) {
                for (FileLink link : add(file)) {
                    if (link.target() != null && seen.add(link.target())) {
                        pending.add(link.target());
                    }
                }
            }
        }
    }

    private List<FileLink> add(IndexedFile file) {
        files.put(file.path(), file);
        keys.addAll(file.keys().keySet());
        for (Symbol global : file.unit().globals().values()) {
            if (!global.writes().isEmpty()) {
                writers.computeIfAbsent(global.name(), name -> new ArrayList<>())
                        .add(file);
            }
        }
        List<FileLink> links = LinkFinder.linksOf(file, this);
        outgoing.put(file, links);
        for (FileLink link : links) {
            if (link.role() == Takes.Role.SEPARATE_FILE) {
                separate.add(link.target());
            } else if (link.role() == Takes.Role.JOB_FILE) {
                jobs.add(link.target());
            } else if (link.isComputed()) {
                computed.computeIfAbsent(folderOf(link), folder -> new ArrayList<>())
                        .add(link);
            } else if (link.target() != null) {
                incoming.computeIfAbsent(link.target(), target -> new ArrayList<>())
                        .add(link);
            }
        }
        return links;
    }

    /** A file that is open in an editor counts before it is saved. */
    boolean exists(Path file) {
        return seen.contains(file) || Files.isRegularFile(file);
    }

    /** The folder below which a computed path must lie. */
    Path folderOf(FileLink link) {
        String start = link.written().substring(0, link.written().lastIndexOf('/') + 1);
        Path folder = start.isEmpty() ? null : locate(link.from(), start, Files::isDirectory);
        return folder != null ? folder : root.folder();
    }

    /**
     * What a path in that file means, or null if there is no such thing. Since {@code @} depends on the entry script and
     * on settings, any folder above the file may be the one.
     */
    public @Nullable Path locate(IndexedFile file, String written, Predicate<Path> exists) {
        try {
            Path path = Project.unconfined(root.folder()).resolve(written, file.folder());
            for (Path base = file.folder(); !exists.test(path); base = base.getParent()) {
                if (base == null || !written.startsWith("@")) {
                    return null;
                }
                path = Project.unconfined(base).resolve(written, file.folder());
            }
            return path;
        } catch (Fault invalid) {
            return null;
        }
    }

    public SiteRoot root() {
        return root;
    }

    public KnownBuiltins builtins() {
        return builtins;
    }

    public Collection<IndexedFile> files() {
        return files.values();
    }

    public @Nullable IndexedFile file(Path path) {
        return files.get(path);
    }

    public List<FileLink> linksFrom(IndexedFile file) {
        return outgoing.getOrDefault(file, List.of());
    }

    /** The places that include or render the file by a literal path. */
    public List<FileLink> linksTo(IndexedFile file) {
        return incoming.getOrDefault(file.path(), List.of());
    }

    /** Whether it runs outside any request: as a worker, a job or the start-up script. */
    public boolean runsSeparately(IndexedFile file) {
        return separate.contains(file.path()) || isJob(file) || root.isStartup(file.path());
    }

    boolean isJob(IndexedFile file) {
        return jobs.contains(file.path());
    }

    List<FileLink> computedLinksInto(Path folder) {
        return computed.getOrDefault(folder, List.of());
    }

    List<IndexedFile> writersOf(String global) {
        return writers.getOrDefault(global, List.of());
    }

    /** Every key that any object or class of the site is given. */
    public Set<String> keys() {
        return keys;
    }

    public Inference inference(IndexedFile file) {
        return inferences.computeIfAbsent(file, absent -> new Inference(file, this));
    }
}
