package dev.bt.spi.host;

import dev.bt.internal.analysis.check.Checker;
import dev.bt.internal.analysis.edit.EditorAnalysis;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.analysis.site.SiteGraph;
import dev.bt.internal.analysis.site.Workspace;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.platform.PlatformFacts;
import dev.bt.internal.platform.SourceFiles;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.tools.EditorQueries;
import dev.bt.spi.tools.Finding;
import dev.bt.spi.tools.ToolSetup;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Checks scripts and templates against the built-ins and settings of one engine, without running them. */
public final class FileChecker {
    private final KnownBuiltins builtins;

    public FileChecker(ScriptRuntime runtime, ToolSetup setup) {
        builtins = new KnownBuiltins(new PlatformFacts((Platform) runtime), setup);
    }

    /**
     * The errors and warnings of each file, in the order of their places. The other scripts of their sites are read for
     * what they define. Call it on one of the engine's threads, whose stack holds deeply nested code.
     *
     * @param folders each is the root of the files in it, unless they are in a webapp
     * @param unreadable is told of each file that cannot be read
     */
    public Map<Path, List<Finding>> check(
            Collection<Path> files, Collection<Path> folders, BiConsumer<Path, Fault> unreadable) {
        Workspace workspace = new Workspace(builtins);
        folders.forEach(workspace::addFolder);
        Map<Path, IndexedFile> read = new LinkedHashMap<>();
        for (Path file : files) {
            try {
                read.put(file, workspace.hold(file, builtins.engine().read(file)));
            } catch (Fault failure) {
                unreadable.accept(file, failure);
            }
        }
        Map<Path, SiteGraph> byRoot = new HashMap<>();
        Map<Path, SiteGraph> byFolder = new HashMap<>();
        Map<Path, List<Finding>> findings = new LinkedHashMap<>();
        read.forEach((path, file) -> {
            SiteGraph site = byFolder.computeIfAbsent(
                    file.folder(), folder -> byRoot.computeIfAbsent(workspace.rootOf(path), workspace::site));
            findings.put(path, Checker.check(site.inference(file), true));
        });
        return findings;
    }

    /** A fresh session for an editor. */
    public EditorQueries forEditor() {
        return new EditorAnalysis(builtins);
    }

    /** The fault for a file or folder that could not be read. */
    public static Fault unreadable(Path path, IOException failure) {
        return SourceFiles.unreadable(path.toString(), failure);
    }
}
