package dev.bt.internal.platform;

import dev.bt.internal.exec.Freshness;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Compiled files. A use costs at most one {@code stat}; the content is compared whenever that leaves any doubt. */
final class FileCache {
    private static final int ENTRY_LIMIT = 4096;
    private static final int SIZE_LIMIT = 64 << 20;
    private static final String PREFIX = "compiled_file_";

    /** The root belongs to the key because a unit knows its name relative to it. */
    private record Key(Path root, Path file) {
        // A record's generated methods are slow to link, and a Path compares its bytes even with itself.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Objects.equals(file, key.file) && Objects.equals(root, key.root);
        }

        @Override
        public int hashCode() {
            return file.hashCode();
        }
    }

    private static final class Version extends Compilation {
        final String name;
        final byte[] content;

        /** A stamp that proves the file to have this content, or null while there is none. */
        volatile @Nullable FileStamp proof;

        /** When a look began that found the file to have this content. */
        volatile long lookedNanos;

        Version(String name, byte[] content, long lookedNanos) {
            this.lookedNanos = lookedNanos;
            this.name = name;
            this.content = content;
        }

        boolean isProvenBy(FileStamp stamp) {
            FileStamp known = proof;
            return known != null && known.matches(stamp);
        }

        @Override
        int sourceSize() {
            return content.length;
        }

        @Override
        Unit compile() {
            return Units.ofFile(name, content);
        }
    }

    private final CompilationCache<Key, Version> cache = new CompilationCache<>(ENTRY_LIMIT, SIZE_LIMIT);
    private final LongAdder invalidations = new LongAdder();
    private final LongAdder contentChecks = new LongAdder();

    Compilation current(Path file, Project project, Freshness freshness) {
        Key key = new Key(project.root(), file);
        Version known = cache.entries().get(key);
        if (known != null && freshness.accepts(known.lookedNanos)) {
            cache.hits.increment();
            return known;
        }
        try {
            long now = freshness.beginLook();
            Version current = look(key, known, project, now);
            current.lookedNanos = now;
            return current;
        } catch (IOException e) {
            throw SourceFiles.unreadable(project.relative(file), e);
        }
    }

    private Version look(Key key, @Nullable Version known, Project project, long now) throws IOException {
        FileStamp stamp = new FileStamp(key.file());
        if (known != null && known.isProvenBy(stamp)) {
            cache.hits.increment();
            return known;
        }
        return read(key, project.relative(key.file()), stamp, now);
    }

    private Version read(Key key, String name, FileStamp stamp, long now) throws IOException {
        if (!stamp.isRegularFile()) {
            throw SourceFiles.unreadable(name, "it is not a file");
        }
        boolean settled = stamp.isSettledAt(System.currentTimeMillis());
        Version read = new Version(name, SourceFiles.read(key.file(), name), now);
        Version version = cache.entries().merge(key, read, this::keepIfUnchanged);
        (version == read ? cache.misses : cache.hits).increment();
        if (settled && stamp.matches(new FileStamp(key.file()))) {
            version.proof = stamp;
        }
        return version;
    }

    private Version keepIfUnchanged(Version known, Version read) {
        contentChecks.increment();
        if (Arrays.equals(known.content, read.content)) {
            return known;
        }
        invalidations.increment();
        return read;
    }

    void report(BtObject section) {
        cache.report(PREFIX, section);
        section.put(PREFIX + "invalidations", invalidations.sum())
                .put(PREFIX + "evictions", cache.evictions())
                .put(PREFIX + "fingerprint_checks", contentChecks.sum());
    }
}
