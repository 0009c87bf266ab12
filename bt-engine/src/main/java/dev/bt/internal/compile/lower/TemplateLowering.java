package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.render.Markup;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.render.TemplateText;
import dev.bt.internal.render.html.Entities;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers {@code print} and templates. */
final class TemplateLowering {
    private final Lowering lowering;

    /** What a backtick string is in the code being lowered. */
    private Rendering.Kind backticks = Rendering.Kind.PLAIN;

    TemplateLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Whether the code being lowered stands in a template that may escape it. Its literals are then markup. */
    boolean mayEscape() {
        return backticks != Rendering.Kind.PLAIN;
    }

    IrNode literal(Expr.StringLiteral node) {
        String text = node.value();
        // Where escaping would change nothing, a mark would only slow the string down.
        return IrNode.constant(mayEscape() && Entities.escapedLength(text) > text.length() ? Markup.of(text) : text);
    }

    IrNode print(Expr.Print node, boolean valueWanted) {
        Variable printed = Variable.temporary();
        List<IrNode> steps = new ArrayList<>();
        if (node.value() instanceof Expr.Template template) {
            Op end = valueWanted ? Op.END_AS_BOTH : Op.END_AS_PRINTED;
            steps.add(printed.set(render(template, Rendering.Use.PRINTED, null, end)));
        } else {
            steps.add(printed.set(node.value().accept(new OutputDispatch(lowering, Rendering.Use.PRINTED))));
            steps.add(IrNode.apply(Op.PRINT, node.at(), printed.get()));
        }
        if (node.newline()) {
            steps.add(text("\n", node.at()));
        }
        if (valueWanted) {
            steps.add(IrNode.apply(Op.WHOLE_VALUE, node.at(), printed.get()));
        }
        return IrNode.seq(steps);
    }

    IrNode value(Expr.Template node) {
        JoinedBackticks joined = new JoinedBackticks(lowering);
        return kindOf(node) == Rendering.Kind.PLAIN && joined.suit(node.parts())
                ? joined.lower(node)
                : render(node, Rendering.Use.VALUE, null, Op.END_AS_VALUE);
    }

    /** The operand of a {@code return}, which in a tag is what the tag inserts. */
    IrNode returned(@Nullable Expr value) {
        return value == null || lowering.scope.view == CodeScope.View.DIRECT
                ? lowering.valueOrEmpty(value)
                : inserted(value);
    }

    IrNode inserted(Expr value) {
        return mayEscape() ? value.accept(new OutputDispatch(lowering, Rendering.Use.INSERTED)) : lowering.value(value);
    }

    /** A value that is stored or joined, and so may come to stand beside markup. */
    IrNode joinable(Expr value) {
        return mayEscape() ? value.accept(new MarkupDispatch(lowering)) : lowering.value(value);
    }

    /** @param preceding holds a value that will be written just before the template's text */
    IrNode render(Expr.Template node, Rendering.Use use, @Nullable Variable preceding, Op end) {
        Rendering.Kind kind = kindOf(node);
        IrNode rendering = IrNode.constant(new Rendering(kind, use));
        boolean isFile = node.kind() == Expr.Template.Kind.FILE;
        IrNode begin = preceding == null
                ? IrNode.apply(isFile ? Op.BEGIN_FILE : Op.BEGIN_TEMPLATE, IrNode.NOWHERE, rendering)
                : IrNode.apply(Op.BEGIN_TEMPLATE_AFTER, node.at(), rendering, preceding.get());
        List<IrNode> steps = steps(node.parts(), kind, node.at());
        IrNode finish = IrNode.apply(isFile ? Op.END_FILE : end, node.at());
        boolean mayGrow = use == Rendering.Use.VALUE && node.parts().size() > 1 && lowering.scope.mayRepeat();
        if (mayGrow
                && steps.get(0) instanceof IrNode.Apply first
                && (first.op == Op.INSERT || first.op == Op.INSERT_BEFORE)) {
            Variable head = Variable.temporary();
            steps.set(0, head.set(IrNode.apply(Op.INSERT_HEAD, first.at, first.child(0))));
            if (first.op == Op.INSERT_BEFORE) {
                steps.add(1, IrNode.apply(Op.WRITE_TEXT, node.at(), first.child(1)));
            }
            finish = IrNode.apply(Op.END_AFTER_HEAD, node.at(), head.get());
        }
        steps.add(0, begin);
        steps.add(finish);
        return IrNode.seq(steps);
    }

    /** The markup of a {@code #render} block. It is escaped as the template that receives it is, except in a raw file. */
    IrNode content(TemplatePart.RenderBlock block) {
        boolean isRaw = !mayEscape() && lowering.program.kind() == SyntaxTree.Kind.RAW_TEMPLATE;
        Rendering rendering = Rendering.ofComponent(isRaw, Rendering.Use.VALUE);
        int at = block.span().at();
        List<IrNode> steps = steps(block.content(), mayEscape() ? backticks : rendering.kind(), at);
        steps.add(0, IrNode.apply(Op.BEGIN_TEMPLATE, IrNode.NOWHERE, IrNode.constant(rendering)));
        steps.add(IrNode.apply(Op.END_AS_VALUE, at));
        return IrNode.seq(steps);
    }

    private List<IrNode> steps(List<TemplatePart> parts, Rendering.Kind kind, int at) {
        Rendering.Kind outer = backticks;
        backticks = switch (kind) {
            case FILE, COMPONENT -> Rendering.Kind.IN_FILE;
            case RAW_FILE -> Rendering.Kind.PLAIN;
            default -> kind;
        };
        try {
            return lowering.blocks.steps(parts, at);
        } finally {
            backticks = outer;
        }
    }

    private Rendering.Kind kindOf(Expr.Template node) {
        return switch (node.kind()) {
            case BACKTICK -> backticks;
            case HTML -> Rendering.Kind.HTML;
            case FILE ->
                lowering.program.kind() == SyntaxTree.Kind.RAW_TEMPLATE ? Rendering.Kind.RAW_FILE : Rendering.Kind.FILE;
        };
    }

    private static IrNode text(String text, int at) {
        return IrNode.apply(Op.WRITE_TEXT, at, IrNode.constant(new TemplateText(text)));
    }
}
