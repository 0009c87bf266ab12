package dev.bt.internal.lib.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.lib.crypto.Digests;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Names the hidden files that lie beside a file while it is being changed. */
final class WorkFiles {
    private static final Pattern NAME = Pattern.compile("\\.bt-[0-9a-f]+\\.(?:tmp|lock)");

    private WorkFiles() {}

    static Path draftOf(Path file) {
        return file.resolveSibling(
                ".bt-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    static Path lockOf(Path file) {
        // A digest, since the name itself may be as long as names can be.
        return file.resolveSibling(".bt-"
                + Digests.hex("SHA-256", String.valueOf(file.getFileName()).getBytes(UTF_8)) + ".lock");
    }

    static boolean isOne(Path file) {
        return NAME.matcher(String.valueOf(file.getFileName())).matches();
    }
}
