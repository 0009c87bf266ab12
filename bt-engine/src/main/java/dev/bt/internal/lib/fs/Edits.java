package dev.bt.internal.lib.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.crypto.Digests;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to change a file's content. Each takes the file's lock and shows the project's guard what will result. */
final class Edits {
    private static final byte[] MARK = Contents.BYTE_ORDER_MARK.getBytes(UTF_8);
    private static final Shape RECEIPT = Shape.of(List.of("bytes", "sha256", "previous_sha256"));

    private Edits() {}

    static int write(Path path, byte[] data, Run run) throws IOException {
        if (Links.isSpecial(path)) {
            Files.write(path, data);
            return data.length;
        }
        Path target = Links.writable(path);
        int count = EditLocks.inProcess(target, run, () -> replace(target, data, false, run));
        WrittenFiles.add(path, run);
        return count;
    }

    static int append(Path path, byte[] data, Run run) throws IOException {
        if (Links.isSpecial(path)) {
            Files.write(path, data, StandardOpenOption.APPEND);
            return data.length;
        }
        Path target = Links.writable(path);
        return EditLocks.inProcess(target, run, () -> {
            run.project()
                    .guard()
                    .checkContent(
                            target,
                            () -> new SequenceInputStream(
                                    Files.exists(target) ? Files.newInputStream(target) : InputStream.nullInputStream(),
                                    new ByteArrayInputStream(data)),
                            run);
            // The channel names its failures precisely. The stream hands the system all the data in one call, which
            // keeps the appends of other processes out of it.
            FileChannel.open(target, StandardOpenOption.CREATE, StandardOpenOption.APPEND)
                    .close();
            return ContentLocks.changing(target, () -> {
                try (OutputStream out = new FileOutputStream(target.toFile(), true)) {
                    out.write(data);
                }
                return data.length;
            });
        });
    }

    /** Gives the new size. Text goes after a byte order mark, which means something only at the start. */
    static int prepend(Path path, byte[] data, boolean isText, Run run) throws IOException {
        Path target = Links.writable(path);
        return EditLocks.inProcess(target, run, () -> {
            byte[] old = Files.exists(target) ? Contents.read(target, Limits::checkBytes) : new byte[0];
            boolean isMarked = old.length >= MARK.length && Arrays.equals(old, 0, MARK.length, MARK, 0, MARK.length);
            int kept = isText && isMarked ? MARK.length : 0;
            Limits.checkBytes((long) old.length + data.length);
            ByteBuffer whole = ByteBuffer.allocate(old.length + data.length);
            return replace(
                    target,
                    whole.put(old, 0, kept)
                            .put(data)
                            .put(old, kept, old.length - kept)
                            .array(),
                    false,
                    run);
        });
    }

    static Object update(Path path, Fn change, Run run) throws IOException {
        Path target = Links.writable(path);
        return EditLocks.everywhere(target, run, () -> {
            String old = Files.exists(target) ? Contents.readMarkedText(target) : "";
            Object result = change.call(run, Contents.withoutMark(old));
            if (!(result instanceof Nil)) {
                boolean keepsMark = old.startsWith(Contents.BYTE_ORDER_MARK) && !(result instanceof Bytes);
                Object content =
                        keepsMark ? Contents.BYTE_ORDER_MARK + Contents.withoutMark(Values.text(result)) : result;
                replace(target, Octets.content(content), false, run);
            }
            return result;
        });
    }

    static BtObject atomicWrite(Path path, byte[] data, @Nullable String expected, Run run) throws IOException {
        Path target = Links.followed(path);
        FileWork<BtObject> work = () -> {
            String previous = expected != null || Files.exists(target) ? Contents.sha256(target) : null;
            if (expected != null && !expected.equalsIgnoreCase(previous)) {
                throw new IOException("its content has changed: its SHA-256 is not the expected one");
            }
            replace(target, data, true, run);
            WrittenFiles.add(path, run);
            return BtObject.of(
                    RECEIPT, (long) data.length, Digests.hex("SHA-256", data), previous == null ? Nil.EMPTY : previous);
        };
        return expected == null ? EditLocks.inProcess(target, run, work) : EditLocks.everywhere(target, run, work);
    }

    private static int replace(Path target, byte[] data, boolean isDurable, Run run) throws IOException {
        run.project().guard().checkContent(target, () -> new ByteArrayInputStream(data), run);
        Replacing.content(target, data, isDurable);
        return data.length;
    }
}
