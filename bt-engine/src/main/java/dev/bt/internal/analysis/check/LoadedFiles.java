package dev.bt.internal.analysis.check;

import dev.bt.annot.Takes;
import dev.bt.internal.analysis.site.FileLink;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.SiteGraph;
import dev.bt.internal.analysis.site.SiteRoot;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.text.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Finds the files that are loaded but missing, and the included ones that a visitor could run alone. */
final class LoadedFiles {
    private final Inference code;
    private final IndexedFile file;
    private final SiteGraph site;
    private final Findings findings;

    LoadedFiles(Inference code, Findings findings) {
        this.code = code;
        this.file = code.file();
        this.site = code.site();
        this.findings = findings;
    }

    void check() {
        for (FileLink link : site.linksFrom(file)) {
            boolean isBuiltin =
                    link.call() == null || code.builtinAt(link.call().callee()) != null;
            if (isBuiltin && !link.isComputed() && link.target() == null && !mayBeMadeByScript(link)) {
                findings.error(link.path().at(), "there is no file '" + link.written() + "'" + nearest(link.written()));
            }
        }
        if (!file.isTemplate() && site.root().isPublic(file.path())) {
            site.linksTo(file).stream()
                    .filter(link -> link.role() == Takes.Role.INCLUDED_FILE
                            && !link.from().isTest()
                            && !link.from().equals(file))
                    .findFirst()
                    .filter(link -> servesEachScript())
                    .ifPresent(link -> findings.warning(
                            0,
                            "this file is included by " + link.from().path().getFileName()
                                    + ", but a URL can also run it alone; start its name, or its folder's, with '_'"));
        }
    }

    /** Whether the script names the file elsewhere too, as it does to write it or to ask if it exists. */
    private boolean mayBeMadeByScript(FileLink link) {
        String name = lastPart(link.written());
        int mentions = file.texts().entrySet().stream()
                .filter(text -> lastPart(text.getKey()).equals(name))
                .mapToInt(Map.Entry::getValue)
                .sum();
        return mentions
                > site.linksFrom(file).stream()
                        .filter(other -> lastPart(other.written()).equals(name))
                        .count();
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private String nearest(String written) {
        String start = written.substring(0, written.lastIndexOf('/') + 1);
        Path folder = site.locate(file, start.isEmpty() ? "." : start, Files::isDirectory);
        List<Path> entries = folder == null ? List.of() : SiteRoot.entriesOf(folder);
        return Spelling.suggestion(
                written.substring(start.length()),
                entries.stream()
                        .filter(entry -> !entry.equals(file.path()))
                        .map(entry -> String.valueOf(entry.getFileName()))
                        .toList());
    }

    /** False for command-line scripts, and for a site whose every request goes to one script. */
    private boolean servesEachScript() {
        SiteRoot root = site.root();
        boolean isSite = root.descriptor() != null || site.file(root.folder().resolve("index.bt")) != null;
        for (IndexedFile other : code.neighbourhood().files()) {
            Inference inOther = site.inference(other);
            for (Expr.Call call : other.calls()) {
                Declaration builtin = inOther.builtinAt(call.callee());
                if (builtin != null && builtin.roleOf(call.args().size() - 1) == Takes.Role.REQUEST_HANDLER) {
                    return false;
                }
            }
            isSite |= other.unit().globals().keySet().stream()
                    .anyMatch(name -> site.builtins().object(name) != null);
        }
        return isSite && !root.sets("BT_WEB_ENTRY");
    }
}
