package dev.bt.internal.exec;

import java.nio.file.Path;

/** Turns files and strings into compiled units. A compile error leaves as a fault caused by a {@code SyntaxError}. */
public interface Loader {
    /** The current code of a file, given as an absolute path; a fault if it cannot be read. */
    Unit file(Path file, Run run);

    /** The code of a string given to {@code eval}. */
    Unit eval(String source, Run run);
}
