package dev.bt.internal.lib.path;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import org.jspecify.annotations.Nullable;

/** A path as text, with {@code /} as its separator. It never touches a file. */
public final class PathValue extends LibraryValue {
    private final String text;

    private PathValue(String text) {
        this.text = text;
    }

    @Builtin(
            name = "path",
            constructor = true,
            doc = "Holds a path for taking apart or joining as text. No file is touched; `fs` does that.",
            example = "print path('/srv/a.txt').extension()",
            prints = "txt")
    public static PathValue of(@Default("") String text) {
        return new PathValue(text);
    }

    @Builtin(
            name = "normalize",
            doc = "The path without `.` parts and surplus separators, and with each `..` applied where it can be.",
            example = "print path('a//b/./../c/').normalize()",
            prints = "a/c")
    public String normalize() {
        StringBuilder clean = new StringBuilder(isAbsolute() ? "/" : "");
        int root = clean.length();
        int names = 0;
        for (int start = 0, end; start < text.length(); start = end + 1) {
            Budget.poll();
            end = text.indexOf('/', start);
            end = end < 0 ? text.length() : end;
            String part = text.substring(start, end);
            boolean isUp = part.equals("..");
            if (isUp && names > 0) {
                clean.setLength(Math.max(root, clean.lastIndexOf("/")));
                names--;
            } else if (isUp ? root == 0 : !part.isEmpty() && !part.equals(".")) {
                clean.append(clean.length() > root ? "/" : "").append(part);
                names += isUp ? 0 : 1;
            }
        }
        return clean.toString();
    }

    @Builtin(
            name = "join",
            doc = "The path followed by the `parts`, normalised. A part that starts with `/` replaces all before it."
                    + " An empty last part leaves a `/` at the end. In a webapp, a later part that starts with `/` and a `..` after"
                    + " a name are faults, so that no part can leave the folder before it.",
            example = "print path.join('a', 'b', '../c')",
            prints = "a/c")
    public String join(Run run, Object... parts) {
        StringBuilder joined = new StringBuilder(text);
        for (Object value : parts) {
            String part = Values.text(value);
            if (part.startsWith("/") && joined.length() > 0) {
                if (run.project().webapp()) {
                    throw new Fault("join() refuses a later part that starts with '/': in a webapp, a visitor's name"
                            + " must not leave its folder");
                }
                joined.setLength(0);
            }
            Limits.checkString((long) joined.length() + part.length());
            joined.append(joined.length() > 0 ? "/" : "").append(part);
        }
        run.project().refuseClimbing(joined.toString());
        String whole = of(joined.toString()).normalize();
        // The slash keeps a missing name from meaning the folder itself to delete().
        boolean lacksName =
                parts.length > 0 && Values.text(parts[parts.length - 1]).isEmpty();
        return lacksName && !whole.isEmpty() && !whole.endsWith("/") ? whole + "/" : whole;
    }

    @Builtin(
            name = "dirname",
            doc = "The path without its last part.",
            example = "print path('/srv/a.txt').dirname()",
            prints = "/srv")
    public String dirname() {
        int end = endOfPartBefore(text.length());
        if (end == 0) {
            return "";
        }
        int parentEnd = endOfPartBefore(startOfPart(end));
        return parentEnd == 0 && isAbsolute() ? "/" : text.substring(0, parentEnd);
    }

    @Builtin(
            name = "basename",
            doc = "The last part, or `''` if that is not a name.",
            example = "print path('/srv/a.tar.gz').basename()",
            prints = "a.tar.gz")
    public String basename() {
        int end = endOfPartBefore(text.length());
        String name = text.substring(startOfPart(end), end);
        return name.equals(".") || name.equals("..") ? "" : name;
    }

    @Builtin(
            name = "filename",
            doc = "The last part without its extension.",
            example = "print path('/srv/a.tar.gz').filename()",
            prints = "a.tar")
    public String filename() {
        String name = basename();
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    @Builtin(
            name = "extension",
            doc = "What follows the last dot of the last part. A leading dot, as in `.env`, starts none.",
            example = "print path('/srv/a.tar.gz').extension()",
            prints = "gz")
    public String extension() {
        String name = basename();
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(dot + 1) : "";
    }

    @Builtin(
            name = "is_absolute",
            doc = "Whether the path starts with `/`.",
            example = "print path('/srv').is_absolute()",
            prints = "true")
    public boolean isAbsolute() {
        return text.startsWith("/");
    }

    @Builtin(
            name = "is_relative",
            doc = "Whether the path does not start with `/`.",
            example = "print path('srv').is_relative()",
            prints = "true")
    public boolean isRelative() {
        return !isAbsolute();
    }

    /** Steps back over separators and over {@code .} parts, except one that starts the path. */
    private int endOfPartBefore(int limit) {
        int end = limit;
        while (end > 0 && (text.charAt(end - 1) == '/' || text.startsWith("/.", end - 2))) {
            end--;
        }
        return end;
    }

    private int startOfPart(int end) {
        return text.lastIndexOf('/', end - 1) + 1;
    }

    @Override
    public String typeName() {
        return "Path";
    }

    @Builtin(
            name = "to_string",
            doc = "The path as it was given.",
            example = "print path('a//b').to_string()",
            prints = "a//b")
    @Override
    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathValue path && text.equals(path.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
