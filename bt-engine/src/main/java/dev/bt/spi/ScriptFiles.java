package dev.bt.spi;

import java.nio.file.Path;

/** The files that one run reaches. */
public interface ScriptFiles {
    /** The current code of a file. */
    interface Code {
        /** Whether it is a {@code # TPL} file. */
        boolean isTemplate();
    }

    /** The absolute path that {@code text} means in the code that called the running built-in. */
    Path resolve(String text);

    /** Gives the path back if the run may use it in that way, and raises a fault if not. */
    Path checked(Path path, Project.Access access);

    /** Compiles a file, given as an absolute path, or takes it from the cache; a fault if it cannot be read. */
    Code load(Path file);

    /** Runs what {@link #load} gave as the entry script, and gives its value. */
    Object runEntry(Code code, Path file);

    /** As {@link #runEntry}, for a view that the host has chosen, which may be a template. */
    Object runView(Code code, Path file);
}
