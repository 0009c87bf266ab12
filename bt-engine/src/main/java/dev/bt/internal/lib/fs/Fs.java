package dev.bt.internal.lib.fs;

import static dev.bt.annot.Permission.FS;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.path.PathValue;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Project;
import dev.bt.spi.Project.Access;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An absolute path, and what scripts can do with the file there. */
public final class Fs extends LibraryValue {
    interface Operation<T> {
        T on(Path path) throws IOException;
    }

    /** How a path ends when the name that should follow its folder is missing. */
    private static final Pattern NO_NAME = Pattern.compile("(?:^|[/\\\\])\\.{0,2}\\z");

    private final Path path;
    private final boolean lacksName;

    /** @param path an absolute, normalised path */
    public Fs(Path path) {
        this(path, false);
    }

    private Fs(Path path, boolean lacksName) {
        this.path = path;
        this.lacksName = lacksName;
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
        return new Fs(resolve(run, path), NO_NAME.matcher(path).find());
    }

    /** A visitor can supply a name that is no path, so scripts may catch that. */
    private static Path resolve(Run run, String text) {
        if (text.isBlank() || text.indexOf(0) >= 0) {
            throw Thrown.outside(
                    "fs",
                    text.isBlank() ? "the path is empty" : "the path is not valid: it holds a NUL character",
                    null);
        }
        return run.files().resolve(text);
    }

    @Builtin(
            name = "read",
            permission = FS,
            doc =
                    "The file's text, without a byte order mark. `charset` may be any that Java knows, such as `windows-1252`.",
            example = "f = fs('note.txt')\nf.write('tea')\nprint f.read()\nf.delete()",
            prints = "tea")
    public String read(Run run, @Default("utf-8") String charset) {
        Charset named = Octets.charset(charset);
        return attempt("read", Access.READ, run, file -> Contents.withoutMark(Contents.readMarkedText(file, named)));
    }

    @Builtin(
            name = "lines",
            permission = FS,
            doc = "The file's lines, without their LF or CR LF.",
            example = "f = fs('rows.txt')\nf.write('a\\r\\nb\\n')\nprint f.lines()\nf.delete()",
            prints = "[\"a\",\"b\"]")
    public BtArray lines(Run run) {
        return Lines.of(read(run, "utf-8"));
    }

    @Builtin(
            name = "binary",
            permission = FS,
            doc = "The file's bytes as an Array of Ints. `bytes` takes far less memory.",
            example = "f = fs('raw.bin')\nf.write(bytes([0, 255]))\nprint f.binary()\nf.delete()",
            prints = "[0,255]")
    public BtArray binary(Run run) {
        return Octets.toArray(attempt("read", Access.READ, run, file -> Contents.read(file, Limits::checkArray)));
    }

    @Builtin(
            name = "bytes",
            permission = FS,
            doc = """
            Up to `count` Bytes of the file from position `start`, by default all. A negative `start` counts from \
            the end. Only that part is read.""",
            example = "f = fs('logo.gif')\nf.write('GIF89a')\nprint f.bytes(0, 3).to_text()\nf.delete()",
            prints = "GIF")
    public Bytes bytes(Run run, @Default("0") long start, @Default(Default.END) long count) {
        return new Bytes(attempt(
                "read",
                Access.READ,
                run,
                file -> Contents.read(file, start, Math.max(0, count), Limits::checkBytesValue)));
    }

    @Builtin(name = "size", permission = FS, doc = "The size in bytes.")
    public long size(Run run) {
        return attempt("measure", Access.READ, run, Files::size);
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
                        .filter(entry -> !WorkFiles.isOne(entry))
                        .sorted()
                        .map(Fs::new)
                        .toList());
            } catch (UncheckedIOException e) {
                throw new IOException("an entry cannot be read", e);
            }
        });
    }

    @Builtin(name = "delete", permission = FS, doc = """
            Removes a file, a link, or a folder with all that it holds. Gives `true`. If the path ends in `/`, `.` or \
            `..`, as when a name is missing, it throws for a folder that is not empty; so do `move` and `rename`.""")
    public boolean delete(Run run) {
        return attempt("delete", Access.WRITE, run, root -> {
            requireName();
            Trees.delete(root, run);
            return true;
        });
    }

    @Builtin(name = "rename", permission = FS, doc = """
            Moves the file or folder to the path `to`, whose folder must exist, and gives the new Fs. A file there \
            is replaced. `to` is resolved as by `fs()`, not beside this file.""")
    public Fs rename(Run run, String to) {
        return moveTo(resolve(run, to), false, run);
    }

    @Builtin(
            name = "move",
            permission = FS,
            doc = "Moves the file or folder into `folder`, which is created if need be, and gives the new Fs.")
    public Fs move(Run run, String folder) {
        return moveTo(resolve(run, folder).resolve(basename()), true, run);
    }

    private Fs moveTo(Path target, boolean createsParent, Run run) {
        return attempt("move to '" + run.project().relative(target) + "' from", Access.WRITE, run, source -> {
            requireName();
            Trees.move(source, target, createsParent, run);
            return new Fs(target);
        });
    }

    @Builtin(name = "copy", permission = FS, doc = """
            Copies the file or folder to the path `to`, creating missing folders and merging with one that is there. \
            Gives `true`.""")
    public boolean copy(Run run, String to) {
        Path target = resolve(run, to);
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
        return Files.exists(run.files().checked(path, Access.READ));
    }

    @Builtin(
            name = "is_file",
            permission = FS,
            doc = "Whether it is an ordinary file.",
            example = "print fs('@').is_file()",
            prints = "false")
    public boolean isFile(Run run) {
        return Files.isRegularFile(run.files().checked(path, Access.READ));
    }

    @Builtin(
            name = "is_dir",
            permission = FS,
            doc = "Whether it is a folder.",
            example = "print fs('@').is_dir()",
            prints = "true")
    public boolean isDir(Run run) {
        return Files.isDirectory(run.files().checked(path, Access.READ));
    }

    @Builtin(name = "is_symlink", permission = FS, doc = "Whether the path itself is a symbolic link.")
    public boolean isSymlink(Run run) {
        return Files.isSymbolicLink(run.files().checked(path, Access.READ));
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

    private void requireName() throws IOException {
        if (lacksName && Files.isDirectory(path)) {
            try (Stream<Path> entries = Files.list(path)) {
                if (entries.findAny().isPresent()) {
                    throw new IOException("the folder is not empty and the path ends in '/', '.' or '..', as if a name"
                            + " were missing; to mean the whole folder, end the path with its name");
                }
            }
        }
    }

    <T> T attempt(String verb, Access access, Run run, Operation<T> operation) {
        run.checkDeadline();
        try {
            return operation.on(run.files().checked(path, access));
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
