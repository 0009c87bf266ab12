package dev.bt.internal.lib.fs;

import static dev.bt.annot.Permission.FS;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.Project.Access;
import dev.bt.spi.value.Nil;
import java.util.HexFormat;

/** The methods of Fs that change a file's content. */
@MethodsOf(Fs.class)
public final class FsWriting {
    private FsWriting() {}

    @Builtin(
            name = "write",
            permission = FS,
            doc = """
            Replaces the content with `data`: Bytes as they are, anything else as text. It creates the file but not \
            its folder, and gives the number of bytes written. Readers see the old content or the new, and a \
            failure leaves the old. The mode, owner and links stay. A file that cannot be swapped for a new one, \
            because it has several hard links, another owner or a read-only folder, is overwritten in place, which \
            other processes can notice. If that fails and cannot be undone, the error says that the file is damaged.""",
            example = "f = fs('tea.txt')\nprint f.write('thé')\nf.delete()",
            prints = "4")
    public static long write(Fs fs, Run run, @Default("") Object data) {
        byte[] content = Octets.content(data);
        return fs.attempt("write", Access.WRITE, run, file -> Edits.write(file, content, run));
    }

    @Builtin(name = "create_file", permission = FS, doc = "The same as `write`.")
    public static long createFile(Fs fs, Run run, @Default("") Object data) {
        return write(fs, run, data);
    }

    @Builtin(
            name = "append",
            permission = FS,
            doc = "Adds `data` at the end, never split by another append, and gives the number of bytes added.",
            example = "f = fs('log.txt')\nf.append('a')\nf.append('b')\nprint f.read()\nf.delete()",
            prints = "ab")
    public static long append(Fs fs, Run run, @Default("") Object data) {
        byte[] content = Octets.content(data);
        return fs.attempt("append to", Access.WRITE, run, file -> Edits.append(file, content, run));
    }

    @Builtin(name = "prepend", permission = FS, doc = "Adds `data` at the start and gives the file's new size.")
    public static long prepend(Fs fs, Run run, @Default("") Object data) {
        byte[] content = Octets.content(data);
        return fs.attempt(
                "prepend to", Access.WRITE, run, file -> Edits.prepend(file, content, !(data instanceof Bytes), run));
    }

    @Builtin(
            name = "atomic_write",
            permission = FS,
            doc = """
            As `write`, but it waits until the content is on the disk, and gives `{bytes, sha256, \
            previous_sha256}`. With `expected`, it throws unless the old content has that SHA-256: that is how \
            concurrent requests avoid overwriting each other.""",
            example =
                    "f = fs('state.txt')\nfirst = f.atomic_write('v1')\nprint f.atomic_write('v22', first.sha256).bytes\nf.delete()",
            prints = "3")
    public static BtObject atomicWrite(
            Fs fs, Run run, @Default("") Object data, @Default(Default.EMPTY) Object expected) {
        String digest = expected instanceof Nil ? null : Values.text(expected);
        if (digest != null && (digest.length() != 64 || !digest.chars().allMatch(HexFormat::isHexDigit))) {
            throw Thrown.outside("fs", "atomic_write() needs 64 hex digits for 'expected'", null);
        }
        byte[] content = Octets.content(data);
        return fs.attempt("write", Access.WRITE, run, file -> Edits.atomicWrite(file, content, digest, run));
    }

    @Builtin(
            name = "update",
            permission = FS,
            doc = """
            Reads the file's text, or `''` if there is no file, and replaces it with what `f(text)` gives. Other \
            updates of the file wait meanwhile, in other processes too, so none is lost. If `f` fails or gives \
            `empty` or `null`, the file stays as it is. Gives the result of `f`.""",
            example = "f = fs('visits.txt')\nfor 2 { f.update(text -> int(text) + 1) }\nprint f.read()\nf.delete()",
            prints = "2")
    public static Object update(Fs fs, Run run, Fn f) {
        return fs.attempt("update", Access.WRITE, run, file -> Edits.update(file, f, run));
    }
}
