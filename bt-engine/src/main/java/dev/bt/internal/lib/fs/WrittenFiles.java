package dev.bt.internal.lib.fs;

import dev.bt.internal.exec.Run;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/** The files whose whole content a run has lately written itself. Any other file may be a visitor's upload. */
final class WrittenFiles {
    /** A worker's run may write new files for months. */
    private static final int MOST = 1000;

    private final Set<Path> paths = new LinkedHashSet<>();

    private WrittenFiles() {}

    static void add(Path file, Run run) {
        Set<Path> paths = run.resources().local(WrittenFiles.class, same -> new WrittenFiles()).paths;
        if (paths.add(file) && paths.size() > MOST) {
            paths.remove(paths.iterator().next());
        }
    }

    /** Tells whether the source is such a file. The target of its move or copy then is one too, and otherwise not. */
    static boolean passOn(Path source, Path target, Run run) {
        WrittenFiles written = run.resources().startedLocal(WrittenFiles.class);
        if (written != null && written.paths.contains(source)) {
            add(target, run);
            return true;
        } else if (written != null) {
            written.paths.remove(target);
        }
        return false;
    }
}
