package dev.bt.internal.compile.lower;

import dev.bt.internal.syntax.Expr;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the names that a function declares, wherever in its body they stand. */
final class Declarations {
    private final Set<String> names = new LinkedHashSet<>();

    private Declarations() {}

    static Set<String> of(Expr.Function function) {
        Declarations found = new Declarations();
        for (Expr.Function.Param param : function.params()) {
            found.add(param.name());
        }
        found.search(function.body());
        return found.names;
    }

    private void search(Expr node) {
        if (node instanceof Expr.Function || node instanceof Expr.Template) {
            return;
        } else if (node instanceof Expr.Let let) {
            add(let.name());
        } else if (node instanceof Expr.FunctionDeclaration function) {
            add(function.name());
        } else if (node instanceof Expr.ClassDeclaration type) {
            add(type.name());
        } else if (node instanceof Expr.Try attempt) {
            add(attempt.variable());
        } else if (node instanceof Expr.BareDeclaration bare) {
            addAll(bare.names(), false);
        } else if (node instanceof Expr.For loop) {
            add(loop.key());
            add(loop.value());
            addAll(loop.destructured(), false);
        } else if (node instanceof Expr.Destructure destructure) {
            addAll(destructure.names(), true);
        } else if (node instanceof Expr.Assign assign
                && assign.target() instanceof Expr.Name name
                && name.isConstant()) {
            add(name);
        }
        for (Expr child : node.children()) {
            search(child);
        }
    }

    private void addAll(Iterable<Expr.Name> some, boolean onlyConstants) {
        for (Expr.Name name : some) {
            if (!onlyConstants || name.isConstant()) {
                add(name);
            }
        }
    }

    private void add(Expr.@Nullable Name name) {
        if (name != null) {
            names.add(name.text());
        }
    }
}
