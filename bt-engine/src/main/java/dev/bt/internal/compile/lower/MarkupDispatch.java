package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.render.Markup;
import dev.bt.internal.syntax.Expr;

/** Lowers a value that may be joined with markup later, so that even its harmless literals must be markup. */
final class MarkupDispatch extends Dispatch {
    MarkupDispatch(Lowering lowering) {
        super(lowering, true);
    }

    @Override
    public IrNode visitStringLiteral(Expr.StringLiteral node) {
        return IrNode.constant(node.value().isEmpty() ? "" : Markup.of(node.value()));
    }
}
