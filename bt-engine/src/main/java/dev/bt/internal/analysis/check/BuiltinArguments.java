package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.text.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds each call of a built-in to its declaration. */
final class BuiltinArguments {
    private final Inference code;
    private final Findings findings;

    BuiltinArguments(Inference code, Findings findings) {
        this.code = code;
        this.findings = findings;
    }

    void check() {
        for (Expr.Call call : code.file().calls()) {
            Declaration builtin = code.builtinAt(call.callee());
            if (builtin != null && !builtin.unbuilt().isEmpty()) {
                findings.error(call.callee().at(), builtin.unbuilt());
            } else if (builtin != null && builtin.parameters() != null) {
                check(call, builtin, builtin.parameters());
            }
        }
    }

    private void check(Expr.Call call, Declaration builtin, List<Declaration.Parameter> parameters) {
        List<Expr> args = call.args();
        // A syntax error may have cut the list short, or run it on.
        boolean isCountSure = !code.file().hasErrors();
        if (isCountSure && args.size() > builtin.mostArguments()) {
            findings.error(call.callee().at(), builtin.tooManyArguments(args.size()));
        }
        for (int i = 0; i < parameters.size(); i++) {
            Declaration.Parameter parameter = parameters.get(i);
            if (i >= args.size() && parameter.isRequired() && isCountSure) {
                findings.error(call.callee().at(), builtin.missingArgument(parameter.name()));
                return;
            }
            if (i < args.size()
                    && !parameter.keys().isEmpty()
                    && literalOf(args.get(i)) instanceof Expr.ObjectLiteral options) {
                checkKeys(builtin, options, parameter.keys());
            }
        }
    }

    /** Sees through a variable that is set once and used only here. */
    private @Nullable Expr literalOf(Expr argument) {
        if (argument instanceof Expr.Name name) {
            Symbol symbol = code.file().unit().symbolOf(name);
            return code.definitionsOf(name).size() == 1 && symbol.reads().size() == 1 ? symbol.firstValue() : null;
        }
        return argument;
    }

    private void checkKeys(Declaration builtin, Expr.ObjectLiteral options, List<String> known) {
        for (Expr.ObjectLiteral.Entry entry : options.entries()) {
            if (!known.contains(entry.key())) {
                String advice = Spelling.suggestion(entry.key(), known);
                findings.error(
                        entry.span().start(),
                        builtin.name() + "() has no option '" + entry.key() + "'"
                                + (advice.isEmpty() ? "; it takes " + String.join(", ", known) : advice));
            }
        }
    }
}
