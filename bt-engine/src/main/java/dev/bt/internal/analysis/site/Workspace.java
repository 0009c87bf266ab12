package dev.bt.internal.analysis.site;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.Span;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads files for the analysis, and keeps each for as long as it is unchanged. It is for one thread. */
public final class Workspace {
    private record Saved(FileTime modified, long size, IndexedFile file) {}

    private final KnownBuiltins builtins;
    private final Set<Path> folders = new LinkedHashSet<>();
    private final Map<Path, IndexedFile> held = new HashMap<>();
    private final Map<Path, Saved> saved = new HashMap<>();

    public Workspace(KnownBuiltins builtins) {
        this.builtins = builtins;
    }

    public static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** Names a folder that is the root of its files, unless they are in a webapp. */
    public void addFolder(Path folder) {
        folders.add(absolute(folder));
    }

    /** Uses this content for the file until it is released. Messages name the file as it is spelled here. */
    public IndexedFile hold(Path file, byte[] utf8) {
        IndexedFile indexed = index(file, utf8);
        held.put(indexed.path(), indexed);
        return indexed;
    }

    public void release(Path file) {
        held.remove(absolute(file));
    }

    public Path rootOf(Path file) {
        return SiteRoot.folderOf(absolute(file), folders);
    }

    /** The site in that folder as it is now, with the files that are held. */
    public SiteGraph site(Path folder) {
        SiteRoot root = SiteRoot.at(folder);
        List<Path> files = new ArrayList<>(root.scripts());
        held.keySet().stream().filter(path -> path.startsWith(folder)).sorted().forEach(files::add);
        return new SiteGraph(root, builtins, files, this::file);
    }

    /** The site with one file replaced, for this once. */
    public Inference trying(Path file, String text) {
        Path path = absolute(file);
        IndexedFile before = held.get(path);
        try {
            IndexedFile trial = hold(path, text.getBytes(StandardCharsets.UTF_8));
            return site(rootOf(path)).inference(trial);
        } finally {
            held.compute(path, (same, trial) -> before);
        }
    }

    /** Null if it cannot be read. */
    public @Nullable IndexedFile file(Path path) {
        IndexedFile open = held.get(path);
        if (open != null) {
            return open;
        }
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            Saved known = saved.get(path);
            if (now.isRegularFile()
                    && (known == null || !known.modified.equals(now.lastModifiedTime()) || known.size != now.size())) {
                known = new Saved(
                        now.lastModifiedTime(),
                        now.size(),
                        index(path, builtins.engine().read(path)));
                saved.put(path, known);
            }
            return known == null ? null : known.file;
        } catch (IOException | Fault unreadable) {
            saved.remove(path);
            return null;
        }
    }

    private static IndexedFile index(Path file, byte[] utf8) {
        try {
            return new IndexedFile(absolute(file), Parser.parseFile(Source.decode(file.toString(), utf8)));
        } catch (SyntaxError undecodable) {
            Expr.Block nothing = new Expr.Block(List.of(), new Span(0, 0, 0));
            return new IndexedFile(
                    absolute(file),
                    new SyntaxTree(undecodable.source(), nothing, SyntaxTree.Kind.SCRIPT, List.of(undecodable)));
        }
    }
}
