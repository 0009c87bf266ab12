package dev.bt.internal.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;

/**
 * What one {@code stat} call tells of a file's version, with links followed. The change time is part of it where the
 * system has one, because no tool can set that back.
 */
final class FileStamp {
    /** File systems count time in ticks of up to two seconds, and two edits within one tick look alike. */
    private static final long LONGEST_TICK_MILLIS = 2000;

    private static final String PORTABLE = "lastModifiedTime,size,fileKey,isRegularFile";
    private static final String UNIX = "unix:ctime," + PORTABLE;

    private final Map<String, Object> attributes;

    FileStamp(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        attributes = Files.readAttributes(file, unix ? UNIX : PORTABLE);
    }

    boolean isRegularFile() {
        return Boolean.TRUE.equals(attributes.get("isRegularFile"));
    }

    boolean matches(FileStamp other) {
        return attributes.equals(other.attributes);
    }

    /** Whether any edit after that moment is sure to give another stamp. */
    boolean isSettledAt(long millis) {
        Object changed = attributes.getOrDefault("ctime", attributes.get("lastModifiedTime"));
        return millis - ((FileTime) Objects.requireNonNull(changed)).toMillis() > LONGEST_TICK_MILLIS;
    }
}
