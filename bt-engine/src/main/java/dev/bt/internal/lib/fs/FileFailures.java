package dev.bt.internal.lib.fs;

import dev.bt.internal.exec.Run;
import dev.bt.internal.value.Thrown;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Turns a failure of the file system into a value that scripts can catch. */
final class FileFailures {
    // These error numbers are the same on Linux, macOS and Windows.
    private static final Long NO_ENTRY = 2L;
    private static final Long NO_ACCESS = 13L;
    private static final Long EXISTS = 17L;
    private static final Long NOT_A_FOLDER = 20L;

    private FileFailures() {}

    static Thrown of(IOException failure, String verb, Path path, Run run) {
        Long code = null;
        String reason;
        if (failure instanceof NoSuchFileException) {
            code = NO_ENTRY;
            reason = "no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            code = NO_ACCESS;
            reason = "access is denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            code = EXISTS;
            reason = "something else already has that name";
        } else if (failure instanceof NotDirectoryException) {
            code = NOT_A_FOLDER;
            reason = "it is not a folder";
        } else if (failure instanceof DirectoryNotEmptyException) {
            reason = "the folder is not empty";
        } else if (failure instanceof FileSystemLoopException) {
            reason = "its links form a cycle";
        } else {
            reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        }
        return Thrown.outside("fs", "cannot " + verb + " '" + run.project().relative(path) + "': " + reason, code);
    }
}
