package dev.bt.lib.fs;

import dev.bt.runtime.Run;
import java.io.IOException;
import java.nio.file.Path;

/** What a run's request implements to follow its uploads. */
public interface Transfers {
    /** Comes before each file is moved or copied, and raises a fault if it may not be. */
    void beforeTransfer(Path source, Path target, Run run) throws IOException;
}
