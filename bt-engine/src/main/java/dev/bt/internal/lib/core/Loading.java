package dev.bt.internal.lib.core;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.IncludedFiles;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.exec.component.Components;
import dev.bt.internal.exec.component.Includes;
import dev.bt.internal.exec.component.RecentIncludes;
import dev.bt.spi.Project;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** Running other code, and asking where the running code lives. */
public final class Loading {
    private Loading() {}

    @Builtin(
            name = "include",
            doc = """
                Runs a script or template file and gives its value. The file shares the globals, but not the
                caller's locals. A relative path starts beside the calling file, and `@/` at the project root.
                An edit to the file shows at the next call.""",
            example = "fs('twice.bt').write('fn twice(n) { n * 2 }')\ninclude('twice.bt')\nprint twice(21)",
            prints = "42")
    public static Object include(Run run, @Takes(Takes.Role.INCLUDED_FILE) String path) {
        return Includes.execute(run, path);
    }

    @Builtin(
            name = "include_once",
            doc = """
                Like `include`, but gives `empty` and runs nothing if this run has already passed it the same
                file, under any spelling of the path or through a link.""",
            example = "fs('hi.bt').write('print 1')\ninclude_once('hi.bt')\ninclude_once('./hi.bt')",
            prints = "1")
    public static Object includeOnce(Run run, @Takes(Takes.Role.INCLUDED_FILE) String path) {
        Path file = RecentIncludes.locate(run, path);
        try {
            return run.globals().markIncluded(file.toRealPath()) ? execute(run, file) : Nil.EMPTY;
        } catch (IOException unreadable) {
            // The loader has the words for each reason.
            return execute(run, file);
        }
    }

    @Builtin(
            name = "render",
            gives = String.class,
            doc = """
                Gives the markup of a template file, and prints nothing. The template sees the keys of `data` and
                the globals, and leaves no variable behind. Its values are always escaped, unless it is
                `# TPL raw`. Paths are as for `include`.""",
            example = "fs('_hi.bt').write('# TPL\\n<b>${name}</b>')\nprint render('_hi.bt', {name: 'A & B'})",
            prints = "<b>A &amp; B</b>")
    public static Object render(
            Run run, @Takes(Takes.Role.RENDERED_FILE) String file, @Default(Default.EMPTY) Object data) {
        return Components.markup(run, file, data);
    }

    @Builtin(name = "eval", doc = """
                Compiles a string, runs it against the globals and gives its value. Never pass it text that
                a visitor supplied.""", example = "n = 20\nprint eval('n * 2 + 2')", prints = "42")
    public static Object eval(Run run, @Takes(Takes.Role.CODE) String source) {
        return run.files()
                .execute(run.platform().loader().eval(source, run), run.caller().file());
    }

    @Builtin(name = "cur_file", doc = """
                The file that holds the calling code. The path is relative to the project root, unless `full`
                is true or the file is outside the root.""", example = "print cur_file()", prints = "main.bt")
    public static String currentFile(Run run, @Default("false") boolean full) {
        return shown(run, run.caller().file(), full);
    }

    @Builtin(
            name = "cur_dir",
            doc = "The folder of `cur_file(full)`. The project root itself is `.`.",
            example = "print cur_dir()",
            prints = ".")
    public static String currentDirectory(Run run, @Default("false") boolean full) {
        Path file = run.caller().file();
        return shown(run, Objects.requireNonNullElse(file.getParent(), file), full);
    }

    @Builtin(
            name = "cur_root",
            doc = "The absolute path of the project root: the site's folder, or that of a command's entry script.",
            example = "print cur_root() == cur_dir(true)",
            prints = "true")
    public static String currentRoot(Run run) {
        return Project.text(run.project().root());
    }

    private static Object execute(Run run, Path file) {
        Unit unit = run.files().load(file);
        IncludedFiles.note(run, file, unit);
        return run.files().execute(unit, file);
    }

    private static String shown(Run run, Path path, boolean full) {
        return full ? Project.text(path) : run.project().relative(path);
    }
}
