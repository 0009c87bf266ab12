package dev.bt.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The {@code DIR} argument of a command. */
final class SiteFolder {
    private SiteFolder() {}

    /** Gives its real path. */
    static Path require(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(
                    Files.exists(folder) ? folder + " is a file, not a folder" : "there is no folder " + folder);
        }
        if (!Files.isReadable(folder)) {
            throw new IOException("cannot read the folder " + folder);
        }
        return folder.toRealPath();
    }
}
