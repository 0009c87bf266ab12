package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the assignments that take a built-in away from its callers, and those that a tag forgets. */
final class MisleadingAssignments {
    private final Inference code;
    private final IndexedFile file;
    private final Findings findings;

    MisleadingAssignments(Inference code, Findings findings) {
        this.code = code;
        this.file = code.file();
        this.findings = findings;
    }

    void check() {
        for (Symbol symbol : file.unit().writtenSymbols()) {
            Declaration builtin = code.site().builtins().global(symbol.name());
            if (builtin != null
                    && builtin.parameters() != null
                    && !code.site().builtins().isForTests(builtin)) {
                checkHiding(symbol);
            }
            checkTags(symbol);
        }
    }

    private void checkHiding(Symbol symbol) {
        if (symbol.writes().stream().anyMatch(this::maySetFunction)) {
            return;
        }
        Symbol.Write write = symbol.writes().get(0);
        boolean isGlobal = symbol.owner() == null;
        if (isGlobal && write.scope().kind() == LexicalScope.Kind.TAG) {
            return;
        }
        for (IndexedFile other : isGlobal ? code.neighbourhood().files() : Set.of(file)) {
            Symbol same = isGlobal ? other.unit().globals().get(symbol.name()) : symbol;
            for (Symbol.Read read : same == null ? List.<Symbol.Read>of() : same.reads()) {
                if (other.callOf(read.name()) != null
                        && (other.equals(file)
                                ? mayFollow(read, write, isGlobal)
                                : isCalledFromHere(other, read, write))) {
                    findings.warning(
                            write.name().at(),
                            "this variable hides the built-in " + symbol.name() + "(), which is called at "
                                    + other.path().getFileName() + ":"
                                    + other.source().line(read.name().at()) + "; give it another name");
                    return;
                }
            }
        }
    }

    private boolean maySetFunction(Symbol.Write write) {
        Expr value = write.value();
        if (value == null) {
            return write.scope().kind() == LexicalScope.Kind.FUNCTION;
        }
        return value instanceof Expr.Function
                || value instanceof Expr.ClassDeclaration
                || ((value instanceof Expr.Name || value instanceof Expr.Call) && code.typeOf(value) == null);
    }

    /** Only top-level code is sure to run in the order in which it is written. */
    private static boolean mayFollow(Symbol.Read read, Symbol.Write write, boolean isGlobal) {
        int end =
                write.value() == null ? write.name().at() : write.value().span().end();
        return read.name().at() >= end
                || !isGlobal
                || (read.scope().isInFunction()
                        && read.name().at() < write.name().at());
    }

    /** A file that this one loads after the write, or whose function this one calls then. */
    private boolean isCalledFromHere(IndexedFile other, Symbol.Read read, Symbol.Write write) {
        Expr outermost = read.name();
        for (Expr node = outermost; node != null; node = other.parentOf(node)) {
            outermost = node instanceof Expr.FunctionDeclaration ? node : outermost;
        }
        int at = write.name().at();
        if (outermost instanceof Expr.FunctionDeclaration function) {
            Symbol used = file.unit().globals().get(function.name().text());
            return used != null
                    && used.reads().stream().anyMatch(use -> use.name().at() > at);
        }
        return code.site().linksFrom(file).stream()
                .anyMatch(link ->
                        other.path().equals(link.target()) && link.path().at() > at);
    }

    private void checkTags(Symbol symbol) {
        Set<LexicalScope> writingTags = new HashSet<>();
        boolean isSetOutside = false;
        for (Symbol.Write write : symbol.writes()) {
            if (write.scope().kind() == LexicalScope.Kind.TAG) {
                writingTags.add(write.scope());
            } else {
                isSetOutside = true;
            }
        }
        int lastRead = -1;
        for (Symbol.Read read : writingTags.isEmpty() ? List.<Symbol.Read>of() : symbol.reads()) {
            LexicalScope scope = read.scope();
            while (scope != null && !writingTags.contains(scope)) {
                scope = scope.parent();
            }
            lastRead = scope == null ? Math.max(lastRead, read.name().at()) : lastRead;
        }
        for (Symbol.Write write : symbol.writes()) {
            Expr statement = file.parentOf(write.name());
            boolean isMeantToLast =
                    !isSetOutside || statement instanceof Expr.Assign || statement instanceof Expr.Increment;
            if (isMeantToLast && write.name().at() < lastRead && writingTags.remove(write.scope())) {
                findings.warning(
                        write.name().at(),
                        "'" + symbol.name() + "' is read on line "
                                + file.source().line(lastRead)
                                + ", but what a tag assigns is forgotten when it ends; use '${#let " + symbol.name()
                                + " = ...}', or set it before the template");
            }
        }
    }
}
