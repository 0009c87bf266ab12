package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.ops.Concatenation;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers a plain backtick string of text and values as a chain of {@code +} is, which spares it the way through the
 * output's UTF-8 and back.
 */
final class JoinedBackticks {
    /** How many operands one join takes. */
    private static final int WIDTH = 1 + Concatenation.MOST_PIECES;

    private static final int MOST_PARTS = 1 + Concatenation.MOST_PIECES * WIDTH;

    private final Lowering lowering;

    JoinedBackticks(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Without text of its own a string may give the markup that it holds, and not plain text. */
    boolean suit(List<TemplatePart> parts) {
        boolean hasText = false;
        for (TemplatePart part : parts) {
            if (part instanceof TemplatePart.Text text) {
                hasText |= !text.text().isEmpty();
            } else if (!lowering.tags.isPlainValue(part)) {
                return false;
            }
        }
        return hasText && parts.size() <= MOST_PARTS;
    }

    IrNode lower(Expr.Template node) {
        List<IrNode> operands = new ArrayList<>();
        boolean mayPrint = false;
        for (TemplatePart part : node.parts()) {
            Expr code = part.code();
            if (code != null) {
                Op asText = operands.isEmpty() ? Op.TEXT_HEAD : Op.TEXT_PIECE;
                operands.add(IrNode.apply(asText, code.at(), lowering.tags.value(part)));
                mayPrint |= new TagEffects(code).mayPrint();
            } else {
                operands.add(IrNode.constant(((TemplatePart.Text) part).text()));
            }
        }
        IrNode text = join(operands, node.at());
        return mayPrint ? withoutPrints(text) : text;
    }

    private static IrNode join(List<IrNode> operands, int at) {
        List<IrNode> joined = new ArrayList<>();
        for (int next = 0; next < operands.size(); ) {
            // The operands that would not fit are joined ahead, in groups. The head stays free to grow.
            int surplus = joined.size() + operands.size() - next - WIDTH;
            int count = next == 0 || surplus <= 0 ? 1 : Math.min(WIDTH, surplus + 1);
            joined.add(
                    count == 1
                            ? operands.get(next)
                            : IrNode.apply(Op.TEXT_PIECE, at, join(operands.subList(next, next + count), at)));
            next += count;
        }
        return switch (joined.size()) {
            case 1 -> joined.get(0);
            case 2 -> IrNode.apply(Op.ADD, at, List.of("", ""), joined.get(0), joined.get(1));
            default -> IrNode.apply(Op.JOIN_TEXT, at, joined.toArray(new IrNode[0]));
        };
    }

    private static IrNode withoutPrints(IrNode text) {
        Variable held = Variable.temporary();
        Rendering unprinted = new Rendering(Rendering.Kind.PLAIN, Rendering.Use.VALUE);
        return IrNode.seq(
                IrNode.apply(Op.BEGIN_TEMPLATE, IrNode.NOWHERE, IrNode.constant(unprinted)),
                held.set(text),
                IrNode.apply(Op.DROP_TEMPLATE, IrNode.NOWHERE),
                held.get());
    }
}
