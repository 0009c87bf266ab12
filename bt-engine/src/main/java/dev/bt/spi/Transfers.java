package dev.bt.spi;

import java.io.IOException;
import java.nio.file.Path;

/** What a run may have as {@linkplain Resources#attach local state}, to follow the files of its request. */
public interface Transfers {
    /** Comes before each file is moved or copied, and raises a fault if it may not be. */
    void beforeTransfer(Path source, Path target, ScriptRun run) throws IOException;
}
