package dev.bt.cli.serve;

import dev.bt.cli.support.SiteFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells states of a site's files apart, by their names, sizes and times. */
final class SiteVersion {
    /** What a running site writes by itself. */
    private static final Pattern DATA_FILE = Pattern.compile("\\.(log|db|sqlite3?)(-wal|-shm|-journal)?$");

    private final Set<Path> folders = new CopyOnWriteArraySet<>();
    private volatile @Nullable Path data;

    void watch(Path folder) {
        if (folders.stream().noneMatch(folder::startsWith)) {
            folders.add(folder);
        }
    }

    /** Leaves out the data folder, unless that would leave out a whole site. */
    void ignore(Path folder) {
        data = folders.stream().anyMatch(site -> site.startsWith(folder)) ? null : folder;
    }

    String now() {
        Path ignored = data;
        LongAdder sum = new LongAdder();
        for (Path folder : folders) {
            try {
                SiteFolder.walkSources(
                        folder,
                        (file, attributes) -> {
                            if ((ignored == null || !file.startsWith(ignored))
                                    && !DATA_FILE.matcher(file.toString()).find()) {
                                String state = file + " " + attributes.size() + " " + attributes.lastModifiedTime();
                                sum.add(UUID.nameUUIDFromBytes(state.getBytes(StandardCharsets.UTF_8))
                                        .getLeastSignificantBits());
                            }
                        },
                        unreadable -> {});
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Long.toHexString(sum.sum());
    }
}
