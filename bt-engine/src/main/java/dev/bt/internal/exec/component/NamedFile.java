package dev.bt.internal.exec.component;

import dev.bt.internal.exec.IncludedFiles;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import java.nio.file.Path;
import java.util.Objects;

/** A file as one file of one run names it, found and loaded. */
class NamedFile {
    final Run run;
    final Path file;
    final Unit unit;
    private final String spelling;
    private final Path caller;
    private final long lookedNanos;

    NamedFile(Run run, String spelling) {
        this.run = run;
        this.spelling = spelling;
        this.caller = run.caller().file();
        this.lookedNanos = run.files().freshness().beginLook();
        this.file = RecentIncludes.locate(run, spelling);
        this.unit = run.files().load(file);
        IncludedFiles.note(run, file, unit);
    }

    final boolean isNamedBy(String path, Path callerFile) {
        return spelling.equals(path) && Objects.equals(caller, callerFile);
    }

    /** Whether it is as good as one that is loaded now. */
    final boolean isFresh() {
        return run.files().freshness().stillHolds(lookedNanos);
    }
}
