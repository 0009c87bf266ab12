package dev.bt.internal.analysis.edit;

import dev.bt.internal.analysis.check.Checker;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.analysis.site.Workspace;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.tools.EditorQueries;
import dev.bt.spi.tools.Finding;
import dev.bt.spi.tools.NameInfo;
import dev.bt.spi.tools.TextRange.Point;
import dev.bt.spi.value.Fault;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers each question from the files as they are at that moment. */
public final class EditorAnalysis implements EditorQueries {
    /** Put in at the cursor, so that half-typed code has a word there. */
    private static final String FILLER = "_cursor_";

    /** What may have to follow it, for an editor that does not close quotes and braces by itself. */
    private static final List<String> ENDINGS = List.of("", "'", "\"", "}", ")}", "'}", "}`");

    private record Filled(Inference code, Expr word) {}

    private final Workspace workspace;

    public EditorAnalysis(KnownBuiltins builtins) {
        this.workspace = new Workspace(builtins);
    }

    @Override
    public void addFolder(Path folder) {
        workspace.addFolder(folder);
    }

    @Override
    public void setText(Path file, @Nullable String text) {
        if (text == null) {
            workspace.release(file);
        } else {
            workspace.hold(file, text.getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public List<Finding> findings(Path file) {
        return Checker.check(analysed(file), false);
    }

    @Override
    public Choices complete(Path path, Point cursor) {
        IndexedFile file = indexed(path);
        String text = file.source().text();
        int offset = offsetOf(file, cursor);
        Filled filled = filledAt(file, offset);
        if (filled == null) {
            return new Choices(file.range(offset, offset), List.of());
        }
        boolean isString = filled.word instanceof Expr.StringLiteral;
        int wordStart = Math.min(offset, filled.word.at() + (isString ? 1 : 0));
        String typed = text.substring(wordStart, offset);
        return new Choices(
                file.range(wordStart + typed.lastIndexOf('/') + 1, offset),
                Completion.of(filled.code, filled.word, typed));
    }

    @Override
    public @Nullable NameInfo describe(Path file, Point cursor) {
        Navigation navigation = new Navigation(analysed(file));
        return navigation.describe(navigation.wordAt(offsetOf(indexed(file), cursor)));
    }

    @Override
    public @Nullable OpenCall openCall(Path path, Point cursor) {
        IndexedFile file = indexed(path);
        int offset = offsetOf(file, cursor);
        Filled filled = filledAt(file, offset);
        Expr.Call innermost = null;
        for (Expr.Call call :
                filled == null ? List.<Expr.Call>of() : filled.code.file().calls()) {
            boolean holdsCursor =
                    call.callee().span().end() <= offset && offset < call.span().end();
            innermost = holdsCursor ? call : innermost;
        }
        NameInfo function =
                filled == null || innermost == null ? null : new Navigation(filled.code).describe(innermost.callee());
        if (innermost == null || function == null || function.parameters() == null) {
            return null;
        }
        List<String> parameters = function.parameters();
        int index = (int) innermost.args().stream()
                .filter(argument -> argument.span().end() < offset)
                .count();
        boolean takesRest =
                !parameters.isEmpty() && parameters.get(parameters.size() - 1).startsWith("...");
        return new OpenCall(function, takesRest ? Math.min(index, parameters.size() - 1) : index);
    }

    @Override
    public List<Target> definitions(Path file, Point cursor) {
        Navigation navigation = new Navigation(analysed(file));
        return navigation.definitions(navigation.wordAt(offsetOf(indexed(file), cursor)));
    }

    @Override
    public List<OutlineEntry> outline(Path file) {
        return Navigation.outline(indexed(file));
    }

    /** Null in a comment, or in a template's text. */
    private @Nullable Filled filledAt(IndexedFile file, int offset) {
        String text = file.source().text();
        for (String ending : ENDINGS) {
            Inference code =
                    workspace.trying(file.path(), text.substring(0, offset) + FILLER + ending + text.substring(offset));
            Expr word = new Navigation(code).wordAt(offset + 1);
            if (word != null) {
                return new Filled(code, word);
            }
            if (!code.file().hasErrors()) {
                break;
            }
        }
        return null;
    }

    private static int offsetOf(IndexedFile file, Point cursor) {
        return file.source().offset(cursor.line() + 1, cursor.column());
    }

    private IndexedFile indexed(Path path) {
        IndexedFile file = workspace.file(Workspace.absolute(path));
        if (file == null) {
            throw new Fault("cannot read " + path);
        }
        return file;
    }

    private Inference analysed(Path file) {
        return workspace.site(workspace.rootOf(file)).inference(indexed(file));
    }
}
