package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.render.BooleanAttribute;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.render.TemplateText;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.List;

/** Lowers a template's list of parts, and the blocks among them. */
final class BlockLowering {
    private final Lowering lowering;

    BlockLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    /** The steps that write the parts. A failure to write their text is blamed on {@code at}. */
    List<IrNode> steps(List<TemplatePart> parts, int at) {
        List<IrNode> steps = new ArrayList<>();
        int outer = lowering.scope.blockVariables.visible().size();
        String before = textAt(parts, 0);
        for (int i = 0; i < parts.size(); i++) {
            TemplatePart part = parts.get(i);
            if (!(part instanceof TemplatePart.Text)) {
                String after = textAt(parts, i + 1);
                boolean touchesTag = after.isEmpty()
                        && i + 1 < parts.size()
                        && parts.get(i + 1).code() != null;
                BooleanAttribute attribute =
                        !touchesTag && lowering.tags.givesOneValue(part) && lowering.templates.mayEscape()
                                ? BooleanAttribute.between(before, after)
                                : null;
                addText(steps, attribute == null ? before : attribute.restOfBefore(before), at);
                steps.add(attribute == null ? part(part, at) : lowering.tags.attribute(attribute, part));
                before = attribute == null ? after : attribute.restOfAfter(after);
            }
        }
        addText(steps, before, at);
        lowering.scope.blockVariables.hideFrom(outer);
        return steps;
    }

    private static String textAt(List<TemplatePart> parts, int index) {
        return index < parts.size() && parts.get(index) instanceof TemplatePart.Text text ? text.text() : "";
    }

    /** Most text follows a simple tag, and one operation for both halves the code of a page. */
    private static void addText(List<IrNode> steps, String text, int at) {
        if (text.isEmpty()) {
            return;
        }
        IrNode literal = IrNode.constant(new TemplateText(text));
        int last = steps.size() - 1;
        if (last >= 0 && steps.get(last) instanceof IrNode.Apply tag && tag.op == Op.INSERT) {
            steps.set(last, IrNode.apply(Op.INSERT_BEFORE, tag.at, tag.child(0), literal));
        } else {
            steps.add(IrNode.apply(Op.WRITE_TEXT, at, literal));
        }
    }

    private IrNode part(TemplatePart part, int at) {
        if (part instanceof TemplatePart.IfBlock block) {
            return ifBlock(block, at);
        } else if (part instanceof TemplatePart.ForBlock block) {
            return forBlock(block, at);
        } else if (part instanceof TemplatePart.LetTag let) {
            return let(let);
        } else if (part instanceof TemplatePart.RenderBlock block) {
            return renderBlock(block);
        }
        return part instanceof TemplatePart.JumpTag tag ? lowering.effect(tag.jump()) : lowering.tags.tag(part);
    }

    private IrNode body(List<TemplatePart> parts, int at) {
        return IrNode.seq(steps(parts, at));
    }

    private IrNode ifBlock(TemplatePart.IfBlock block, int at) {
        IrNode rest = body(block.otherwise(), at);
        for (int i = block.branches().size() - 1; i >= 0; i--) {
            Expr condition = block.branches().get(i).condition();
            rest = new IrNode.If(
                    lowering.tags.evaluate(condition, () -> lowering.operators.condition(condition)),
                    body(block.branches().get(i).body(), at),
                    rest);
        }
        return rest;
    }

    private IrNode forBlock(TemplatePart.ForBlock block, int at) {
        Variable hadRound = Variable.temporary();
        boolean hasElse = !block.otherwise().isEmpty();
        IrNode loop = lowering.loops.templateLoop(block.head(), () -> {
            BlockVariables variables = lowering.scope.blockVariables;
            int outer = variables.visible().size();
            if (block.head() instanceof Expr.For head) {
                head.variables().forEach(name -> variables.show(lowering.resolution.symbolOf(name)));
            }
            IrNode round = body(block.body(), at);
            variables.hideFrom(outer);
            return hasElse ? IrNode.seq(hadRound.set(IrNode.constant(true)), round) : round;
        });
        return hasElse
                ? IrNode.seq(
                        hadRound.set(IrNode.constant(false)),
                        loop,
                        new IrNode.If(hadRound.get(), IrNode.empty(), body(block.otherwise(), at)))
                : loop;
    }

    private IrNode let(TemplatePart.LetTag let) {
        IrNode value = lowering.tags.evaluate(let.value(), () -> lowering.templates.joinable(let.value()));
        lowering.scope.blockVariables.show(lowering.resolution.symbolOf(let.name()));
        return lowering.assignments.bind(let.name(), value, false);
    }

    private IrNode renderBlock(TemplatePart.RenderBlock block) {
        return IrNode.apply(
                Op.RENDER,
                block.span().at(),
                IrNode.constant(Rendering.Use.PRINTED),
                lowering.tags.evaluate(block.file()),
                block.data() == null ? IrNode.empty() : lowering.tags.evaluate(block.data()),
                lowering.templates.content(block));
    }
}
