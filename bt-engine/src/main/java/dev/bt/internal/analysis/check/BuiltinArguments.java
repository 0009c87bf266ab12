package dev.bt.internal.analysis.check;

import dev.bt.annot.Takes;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.analysis.site.ValueType;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Methods;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.text.OptionKeys;
import java.util.List;
import java.util.Set;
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
            } else if (builtin != null && call.callee() instanceof Expr.Name name && !mayBeCallback(name)) {
                KnownBuiltins builtins = code.site().builtins();
                ValueType type = builtins.resultOf(builtin);
                Set<String> methods =
                        type == null ? Set.of() : builtins.methods(type).keySet();
                findings.error(name.at(), Methods.notAFunction(name.text(), methods));
            }
        }
    }

    /** A template's data may hold a function under a built-in's name. */
    private boolean mayBeCallback(Expr.Name name) {
        return code.neighbourhood().isOpen() || code.neighbourhood().given().contains(name.text());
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
            if (i < args.size() && !parameter.keys().isEmpty()) {
                OptionKeys known = new OptionKeys(parameter.keys());
                if (parameter.role() == Takes.Role.RULES) {
                    checkFields(args.get(i), known);
                } else {
                    checkKeys(args.get(i), known, builtin.name() + "()");
                }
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

    /** Gives the entries, if the argument is a literal. */
    private List<Expr.ObjectLiteral.Entry> checkKeys(Expr argument, OptionKeys known, String owner) {
        List<Expr.ObjectLiteral.Entry> entries = entriesOf(argument);
        for (Expr.ObjectLiteral.Entry entry : entries) {
            if (!known.names().contains(entry.key())) {
                findings.error(entry.span().start(), known.complaint(entry.key(), owner));
            }
        }
        return entries;
    }

    private void checkFields(Expr fields, OptionKeys known) {
        entriesOf(fields).forEach(field -> checkRules(field.key(), field.value(), known));
    }

    private void checkRules(String field, Expr rules, OptionKeys known) {
        // Only literals are followed from here, since a variable may hold rules that name itself.
        if (rules instanceof Expr.ObjectLiteral) {
            for (Expr.ObjectLiteral.Entry rule : checkKeys(rules, known, "the field '" + field + "'")) {
                if (rule.key().equals("of")) {
                    checkRules(field, rule.value(), known);
                } else if (rule.key().equals("fields") && rule.value() instanceof Expr.ObjectLiteral) {
                    checkFields(rule.value(), known);
                }
            }
        }
    }

    private List<Expr.ObjectLiteral.Entry> entriesOf(Expr argument) {
        return literalOf(argument) instanceof Expr.ObjectLiteral literal ? literal.entries() : List.of();
    }
}
