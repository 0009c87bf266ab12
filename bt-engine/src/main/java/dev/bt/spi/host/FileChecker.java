package dev.bt.spi.host;

import dev.bt.internal.analysis.Checker;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.platform.PlatformFacts;
import dev.bt.internal.platform.SourceFiles;
import dev.bt.spi.Finding;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Checks scripts and templates against the built-ins and settings of one engine, without running them. */
public final class FileChecker {
    private final Checker checker;

    public FileChecker(ScriptRuntime runtime) {
        checker = new Checker(new PlatformFacts((Platform) runtime));
    }

    /**
     * The errors and warnings of a file, in the order of their places. Call it on one of the engine's threads, whose
     * stack holds deeply nested code.
     *
     * @throws Fault if the file cannot be read
     */
    public List<Finding> check(Path file) {
        return checker.check(file.toString(), SourceFiles.read(file, file.toString()));
    }

    /** The fault for a file or folder that could not be read. */
    public static Fault unreadable(Path path, IOException failure) {
        return SourceFiles.unreadable(path.toString(), failure);
    }
}
