package dev.bt.lib.fs;

import static dev.bt.annot.Permission.FS;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.lib.bytes.Octets;
import dev.bt.lib.path.PathValue;
import dev.bt.runtime.BtArray;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Bytes;
import dev.bt.runtime.Fault;
import dev.bt.runtime.LibraryValue;
import dev.bt.runtime.Limits;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Project;
import dev.bt.runtime.Project.Access;
import dev.bt.runtime.Run;
import dev.bt.runtime.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An absolute path, and what scripts can do with the file there. */
public final class Fs extends LibraryValue {
    private interface Operation<T> {
        T on(Path path) throws IOException;
    }

    private final Path path;

    /** @param path an absolute, normalised path */
    public Fs(Path path) {
        this.path = path;
    }

    @Builtin(
            name = "fs",
            constructor = true,
            permission = FS,
            doc = """
            Names a file or folder, which need not exist. A relative `path` starts beside the file that holds the \
            code, and `@/` starts at the project's root. When the system refuses an operation, it throws \
            `{kind: 'fs', message, code}`.""",
            example = "print fs('notes/today.txt').basename()",
            prints = "today.txt")
    public static Fs of(Run run, String path) {
        return new Fs(run.resolve(path));
    }

    @Builtin(
            name = "read",
            permission = FS,
            doc = "The file's UTF-8 text, without a byte order mark.",
            example = "f = fs('note.txt')\nf.write('tea')\nprint f.read()\nf.delete()",
            prints = "tea")
    public String read(Run run) {
        return attempt("read", Access.READ, run, Contents::readText);
    }

    @Builtin(
            name = "lines",
            permission = FS,
            doc = "The file's lines, without their LF or CR LF.",
            example = "f = fs('rows.txt')\nf.write('a\\r\\nb\\n')\nprint f.lines()\nf.delete()",
            prints = "[\"a\",\"b\"]")
    public BtArray lines(Run run) {
        return Lines.of(read(run));
    }

    @Builtin(
            name = "binary",
            permission = FS,
            doc = "The file's bytes as an Array of Ints, which `bytes()` turns into Bytes.",
            example = "f = fs('raw.bin')\nf.write(bytes([0, 255]))\nprint f.binary()\nf.delete()",
            prints = "[0,255]")
    public BtArray binary(Run run) {
        return Octets.toArray(attempt("read", Access.READ, run, file -> Contents.read(file, Limits::checkArray)));
    }

    @Builtin(name = "size", permission = FS, doc = "The size in bytes.")
    public long size(Run run) {
        return attempt("measure", Access.READ, run, Files::size);
    }

    @Builtin(
            name = "write",
            permission = FS,
            doc = """
            Replaces the content with `data`: Bytes as they are, anything else as text. It creates the file but not \
            its folder, and gives the number of bytes written.""",
            example = "f = fs('tea.txt')\nprint f.write('thé')\nf.delete()",
            prints = "4")
    public long write(Run run, @Default("") Object data) {
        byte[] content = Octets.content(data);
        return attempt(
                "write",
                Access.WRITE,
                run,
                file -> Contents.write(file, content, StandardOpenOption.TRUNCATE_EXISTING));
    }

    @Builtin(name = "create_file", permission = FS, doc = "The same as `write`.")
    public long createFile(Run run, @Default("") Object data) {
        return write(run, data);
    }

    @Builtin(
            name = "append",
            permission = FS,
            doc = "Adds `data` at the end and gives the number of bytes added.",
            example = "f = fs('log.txt')\nf.append('a')\nf.append('b')\nprint f.read()\nf.delete()",
            prints = "ab")
    public long append(Run run, @Default("") Object data) {
        byte[] content = Octets.content(data);
        return attempt(
                "append to", Access.WRITE, run, file -> Contents.write(file, content, StandardOpenOption.APPEND));
    }

    @Builtin(name = "prepend", permission = FS, doc = "Adds `data` at the start and gives the file's new size.")
    public long prepend(Run run, @Default("") Object data) {
        byte[] content = Octets.content(data);
        return attempt(
                "prepend to", Access.WRITE, run, file -> Contents.prepend(file, content, !(data instanceof Bytes)));
    }

    @Builtin(
            name = "atomic_write",
            permission = FS,
            doc = """
            Replaces the content in one step, so that readers see the old or the new, and gives `{bytes, sha256, \
            previous_sha256}`. With `expected`, it throws unless the old content has that SHA-256: that is how \
            concurrent requests avoid overwriting each other.""",
            example =
                    "f = fs('state.txt')\nfirst = f.atomic_write('v1')\nprint f.atomic_write('v22', first.sha256).bytes\nf.delete()",
            prints = "3")
    public BtObject atomicWrite(Run run, @Default("") Object data, @Default(Default.EMPTY) Object expected) {
        String digest = expected instanceof Nil ? null : Values.text(expected);
        if (digest != null && (digest.length() != 64 || !digest.chars().allMatch(HexFormat::isHexDigit))) {
            throw new Fault("atomic_write() needs 64 hex digits for 'expected'");
        }
        byte[] content = Octets.content(data);
        return attempt("write", Access.WRITE, run, file -> Contents.atomicWrite(file, content, digest));
    }

    @Builtin(
            name = "create_dir",
            permission = FS,
            doc = "Creates the folder, and any missing above it. Gives `true`, also if it was there.")
    public boolean createDir(Run run) {
        return attempt("create the folder", Access.WRITE, run, folder -> {
            Trees.createFolder(folder);
            return true;
        });
    }

    @Builtin(
            name = "list",
            permission = FS,
            doc = "An Fs for each entry of the folder, sorted by name.",
            example = "fs('box/lid').create_dir()\nprint fs('box').list()[0].basename()\nfs('box').delete()",
            prints = "lid")
    public BtArray list(Run run) {
        return attempt("list", Access.READ, run, folder -> {
            try (Stream<Path> entries = Files.list(folder)) {
                return BtArray.copyOf(entries.peek(entry -> run.checkDeadline())
                        .sorted()
                        .map(Fs::new)
                        .toList());
            } catch (UncheckedIOException e) {
                throw new IOException("an entry cannot be read", e);
            }
        });
    }

    @Builtin(
            name = "delete",
            permission = FS,
            doc = "Removes a file, a link, or a folder with all that it holds. Gives `true`.")
    public boolean delete(Run run) {
        return attempt("delete", Access.WRITE, run, root -> {
            Trees.delete(root, run);
            return true;
        });
    }

    @Builtin(name = "rename", permission = FS, doc = """
            Moves the file or folder to the path `to`, whose folder must exist, and gives the new Fs. A file there \
            is replaced. `to` is resolved as by `fs()`, not beside this file.""")
    public Fs rename(Run run, String to) {
        return moveTo(run.resolve(to), false, run);
    }

    @Builtin(
            name = "move",
            permission = FS,
            doc = "Moves the file or folder into `folder`, which is created if need be, and gives the new Fs.")
    public Fs move(Run run, String folder) {
        return moveTo(run.resolve(folder).resolve(basename()), true, run);
    }

    private Fs moveTo(Path target, boolean createsParent, Run run) {
        return attempt("move to '" + run.project().relative(target) + "' from", Access.WRITE, run, source -> {
            Trees.move(source, target, createsParent, run);
            return new Fs(target);
        });
    }

    @Builtin(name = "copy", permission = FS, doc = """
            Copies the file or folder to the path `to`, creating missing folders and merging with one that is there. \
            Gives `true`.""")
    public boolean copy(Run run, String to) {
        Path target = run.resolve(to);
        return attempt("copy to '" + run.project().relative(target) + "' from", Access.READ, run, source -> {
            Trees.copy(source, target, run);
            return true;
        });
    }

    @Builtin(
            name = "is_exists",
            permission = FS,
            doc = "Whether anything is there.",
            example = "print fs('nothing').is_exists()",
            prints = "false")
    public boolean exists(Run run) {
        return Files.exists(run.checked(path, Access.READ));
    }

    @Builtin(
            name = "is_file",
            permission = FS,
            doc = "Whether it is an ordinary file.",
            example = "print fs('@').is_file()",
            prints = "false")
    public boolean isFile(Run run) {
        return Files.isRegularFile(run.checked(path, Access.READ));
    }

    @Builtin(
            name = "is_dir",
            permission = FS,
            doc = "Whether it is a folder.",
            example = "print fs('@').is_dir()",
            prints = "true")
    public boolean isDir(Run run) {
        return Files.isDirectory(run.checked(path, Access.READ));
    }

    @Builtin(name = "is_symlink", permission = FS, doc = "Whether the path itself is a symbolic link.")
    public boolean isSymlink(Run run) {
        return Files.isSymbolicLink(run.checked(path, Access.READ));
    }

    @Builtin(name = "is_absolute", permission = FS, doc = "Always `true`, since `fs()` resolves its path at once.")
    public boolean isAbsolute() {
        return path.isAbsolute();
    }

    @Builtin(name = "is_relative", permission = FS, doc = "Always `false`, since `fs()` resolves its path at once.")
    public boolean isRelative() {
        return !path.isAbsolute();
    }

    @Builtin(
            name = "path",
            permission = FS,
            doc = "The absolute path.",
            example = "print fs('@/a').path() == cur_root() + '/a'",
            prints = "true")
    @Override
    public String text() {
        return Project.text(path);
    }

    @Builtin(name = "to_string", permission = FS, doc = "The same as `path`.")
    public String asString() {
        return text();
    }

    @Builtin(
            name = "real_path",
            permission = FS,
            doc = "The absolute path with all links followed. The file must exist.")
    public String realPath(Run run) {
        return Project.text(attempt("find", Access.READ, run, Path::toRealPath));
    }

    @Builtin(
            name = "basename",
            permission = FS,
            doc = "The file's name.",
            example = "print fs('a/b.txt').basename()",
            prints = "b.txt")
    public String basename() {
        return PathValue.of(text()).basename();
    }

    @Builtin(
            name = "filename",
            permission = FS,
            doc = "The name without its extension.",
            example = "print fs('a/b.txt').filename()",
            prints = "b")
    public String filename() {
        return PathValue.of(text()).filename();
    }

    @Builtin(
            name = "extension",
            permission = FS,
            doc = "The name's extension, without the dot.",
            example = "print fs('a/b.txt').extension()",
            prints = "txt")
    public String extension() {
        return PathValue.of(text()).extension();
    }

    private <T> T attempt(String verb, Access access, Run run, Operation<T> operation) {
        run.checkDeadline();
        try {
            return operation.on(run.checked(path, access));
        } catch (IOException e) {
            run.checkDeadline();
            throw FileFailures.of(e, verb, path, run);
        }
    }

    @Override
    public String typeName() {
        return "Fs";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fs fs && path.equals(fs.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}
