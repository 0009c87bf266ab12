package dev.bt.internal.analysis.check;

import dev.bt.annot.Takes;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Span;
import java.util.ArrayList;
import java.util.List;

/** Finds text of the request that reaches a page, SQL or {@code eval} as it was sent. */
final class UnescapedText {
    private static final String IN_PAGE = "reaches the page unescaped; insert it with html`...${x}...` or a template";

    private final Inference code;
    private final IndexedFile file;
    private final Findings findings;
    private final List<Expr.Function> handlers = new ArrayList<>();
    private final RequestText requestText;

    /** A script that names a media type may not be writing HTML. */
    private final boolean writesHtml;

    UnescapedText(Inference code, Findings findings) {
        this.code = code;
        this.file = code.file();
        this.findings = findings;
        for (Expr.Call call : file.calls()) {
            int last = call.args().size() - 1;
            if (last >= 0
                    && call.args().get(last) instanceof Expr.Function function
                    && roleOf(call, last) == Takes.Role.REQUEST_HANDLER) {
                handlers.add(function);
            }
        }
        this.requestText = new RequestText(code, handlers);
        this.writesHtml = file.texts().keySet().stream()
                .noneMatch(text -> text.startsWith("text/plain")
                        || text.startsWith("text/csv")
                        || text.startsWith("application/json"));
    }

    private Takes.Role roleOf(Expr.Call call, int argument) {
        Declaration builtin = code.builtinAt(call.callee());
        return builtin == null ? Takes.Role.DATA : builtin.roleOf(argument);
    }

    void check() {
        for (Expr node : file.unit().nodes()) {
            if (node instanceof Expr.Call call) {
                checkArguments(call);
            } else if (node instanceof Expr.Print print && !isCaptured(print)) {
                inPage(print.value());
            } else if (node instanceof Expr.Return exit && exit.value() != null && endsResponse(exit)) {
                inPage(exit.value());
            }
        }
        handlers.forEach(handler -> inPage(handler.body()));
        if (isPage()) {
            inPage(file.unit().tree().body());
        }
    }

    private boolean isPage() {
        return !file.isTemplate() && code.site().linksTo(file).isEmpty();
    }

    private void checkArguments(Expr.Call call) {
        for (int i = 0; i < call.args().size(); i++) {
            Expr argument = call.args().get(i);
            switch (roleOf(call, i)) {
                case CODE -> warn(argument, "is run as code; a visitor could run anything");
                case SQL -> warn(argument, "becomes part of the SQL; write ? in its place, and bind it");
                case MARKUP -> {
                    if (!(file.parentOf(call) instanceof Expr.Member)) {
                        warn(argument, "is marked as trusted HTML; use html(x).escape()");
                    }
                }
                case OUTPUT -> {
                    if (!isCaptured(call)) {
                        inPage(argument);
                    }
                }
                default -> {}
            }
        }
    }

    /** What a tag prints is escaped by its template, or is part of that template's value. */
    private boolean isCaptured(Expr output) {
        for (Expr node = file.parentOf(output); node != null; node = file.parentOf(node)) {
            if (node instanceof Expr.Template template) {
                return template.kind() != Expr.Template.Kind.FILE || requestText.escapes(template);
            }
        }
        return false;
    }

    private boolean endsResponse(Expr.Return exit) {
        for (Expr node = file.parentOf(exit); node != null; node = file.parentOf(node)) {
            if (node instanceof Expr.Function || node instanceof Expr.Template) {
                Span span = node.span();
                return handlers.stream().anyMatch(handler -> handler.span().equals(span));
            }
        }
        return isPage();
    }

    private void inPage(Expr value) {
        if (value instanceof Expr.Block block && !block.statements().isEmpty()) {
            inPage(block.statements().get(block.statements().size() - 1));
        } else if (value instanceof Expr.Template template && !requestText.escapes(template)) {
            requestText.inserted(template).forEach(this::inPage);
        } else if (writesHtml) {
            warn(value, IN_PAGE);
        }
    }

    private void warn(Expr value, String consequence) {
        if (requestText.isIn(value)) {
            findings.warning(value.span().start(), "text from the request " + consequence);
        }
    }
}
