package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The variables of templates' {@code #for} and {@code #let}. They are kept as locals are, even outside a function. */
final class BlockVariables {
    private final Map<Symbol, Variable> variables = new HashMap<>();

    /** Those that the code being lowered can see, outermost first. */
    private final List<Symbol> visible = new ArrayList<>();

    Variable of(Symbol symbol) {
        return variables.computeIfAbsent(symbol, first -> Variable.temporary());
    }

    List<Symbol> visible() {
        return visible;
    }

    void show(Symbol symbol) {
        visible.add(symbol);
    }

    /** Hides all but the outer {@code count}, as their block ends. */
    void hideFrom(int count) {
        visible.subList(count, visible.size()).clear();
    }

    /** Lowers the code of a tag against copies of the variables that it writes, so that the writes end with it. */
    IrNode privateTo(Expr code, Supplier<IrNode> tag) {
        Map<Symbol, Variable> originals = new HashMap<>();
        List<IrNode> steps = new ArrayList<>();
        for (Symbol symbol : visible) {
            if (isWrittenIn(symbol, code.span())) {
                Variable copy = Variable.temporary();
                steps.add(copy.set(of(symbol).get()));
                originals.put(symbol, of(symbol));
                variables.put(symbol, copy);
            }
        }
        try {
            steps.add(tag.get());
            return IrNode.seq(steps);
        } finally {
            variables.putAll(originals);
        }
    }

    private static boolean isWrittenIn(Symbol symbol, Span span) {
        for (Symbol.Write write : symbol.writes()) {
            if (write.name().at() >= span.start() && write.name().at() < span.end()) {
                return true;
            }
        }
        return false;
    }
}
