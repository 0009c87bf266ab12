package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.render.Markup;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.render.TemplateText;
import dev.bt.internal.render.html.Entities;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxError;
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
        return render(node, Rendering.Use.VALUE, null, Op.END_AS_VALUE);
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

    /** In a tag that has not copied its function's variables yet, does so if the callee could see them. */
    IrNode beforeCalling(IrNode callee) {
        CodeScope scope = lowering.scope;
        if (scope.view != CodeScope.View.COPIED_ON_DEMAND || !scope.hasLocals()) {
            return callee;
        }
        Variable held = Variable.temporary();
        IrNode isPlain = IrNode.apply(Op.IS_PLAIN, IrNode.NOWHERE, held.get());
        return IrNode.seq(held.set(callee), new IrNode.If(isPlain, IrNode.empty(), scope.copyVariables()), held.get());
    }

    /** @param preceding holds a value that will be written just before the template's text */
    IrNode render(Expr.Template node, Rendering.Use use, @Nullable Variable preceding, Op end) {
        Rendering.Kind outer = backticks;
        Rendering.Kind kind = kindOf(node);
        backticks = switch (kind) {
            case FILE -> Rendering.Kind.IN_FILE;
            case RAW_FILE -> Rendering.Kind.PLAIN;
            default -> kind;
        };
        IrNode rendering = IrNode.constant(new Rendering(kind, use));
        List<IrNode> steps = new ArrayList<>();
        steps.add(
                preceding == null
                        ? IrNode.apply(Op.BEGIN_TEMPLATE, IrNode.NOWHERE, rendering)
                        : IrNode.apply(Op.BEGIN_TEMPLATE_AFTER, node.at(), rendering, preceding.get()));
        boolean mayGrow = use == Rendering.Use.VALUE && node.parts().size() > 1 && lowering.scope.mayRepeat();
        Variable head = null;
        for (TemplatePart part : node.parts()) {
            Expr code = part.code();
            SyntaxError error = lowering.resolution.firstErrorIn(part);
            if (error != null) {
                steps.add(malformed(error));
            } else if (code != null) {
                IrNode tag = tag(part, code);
                if (mayGrow && steps.size() == 1 && tag instanceof IrNode.Apply first && first.op == Op.INSERT) {
                    head = Variable.temporary();
                    tag = head.set(IrNode.apply(Op.INSERT_HEAD, first.at, first.child(0)));
                }
                steps.add(tag);
            } else {
                addText(steps, ((TemplatePart.Text) part).text(), node.at());
            }
        }
        steps.add(head == null ? IrNode.apply(end, node.at()) : IrNode.apply(Op.END_AFTER_HEAD, node.at(), head.get()));
        backticks = outer;
        return IrNode.seq(steps);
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

    /** Most text follows a simple tag, and one operation for both halves the code of a page. */
    private static void addText(List<IrNode> steps, String text, int at) {
        int last = steps.size() - 1;
        if (steps.get(last) instanceof IrNode.Apply tag && tag.op == Op.INSERT) {
            steps.set(
                    last,
                    IrNode.apply(Op.INSERT_BEFORE, tag.at, tag.child(0), IrNode.constant(new TemplateText(text))));
        } else {
            steps.add(text(text, at));
        }
    }

    private static IrNode malformed(SyntaxError error) {
        return new IrNode.Throw(IrNode.apply(
                Op.MALFORMED,
                IrNode.NOWHERE,
                IrNode.constant(error.source()),
                IrNode.constant((long) error.at()),
                IrNode.constant(error.reason())));
    }

    private IrNode tag(TemplatePart part, Expr code) {
        TagEffects effects = new TagEffects(code);
        CodeScope outer = lowering.scope;
        CodeScope scope = outer.forTag(effects.view());
        IrNode body;
        try {
            body = part instanceof TemplatePart.Variable variable
                    ? insert(scope.read(lowering.resolution.symbolOf(variable.name()), Op.LOAD_CELL), code)
                    : part instanceof TemplatePart.Value
                            ? valueTag(code, scope, effects)
                            : codeTag(code, scope, effects);
        } catch (SyntaxError invalidRegex) {
            lowering.scope = outer;
            return malformed(invalidRegex);
        }
        if (!effects.writes && !effects.calls) {
            return body;
        }
        IrNode copy = effects.writes && outer.hasLocals() ? outer.copyVariables() : IrNode.empty();
        return IrNode.seq(
                IrNode.apply(Op.OPEN_TAG, IrNode.NOWHERE), copy, body, IrNode.apply(Op.CLOSE_TAG, IrNode.NOWHERE));
    }

    private IrNode valueTag(Expr code, CodeScope scope, TagEffects effects) {
        CodeScope outer = lowering.scope;
        lowering.scope = scope;
        IrNode value = lowering.functions.withDeferred(scope.exit.after(inserted(code)), scope, code.at());
        lowering.scope = outer;
        return effects.calls || effects.prints ? insertInstead(value, code) : insert(value, code);
    }

    /** What the code prints stays, unless a {@code return} ends it. */
    private IrNode codeTag(Expr code, CodeScope scope, TagEffects effects) {
        IrNode body = BranchDispatch.suits(code)
                ? new BranchDispatch(lowering).tag(code, scope)
                : lowering.functions.within(scope, code, lowering.forEffect);
        if (effects.returns) {
            IrNode.Exit end = new IrNode.Exit();
            body = end.after(insertInstead(scope.exit.after(IrNode.seq(body, end.jump(IrNode.empty()))), code));
        }
        return lowering.functions.withDeferred(body, scope, code.at());
    }

    /** Inserts a value in place of whatever its evaluation prints. */
    private static IrNode insertInstead(IrNode value, Expr code) {
        Variable mark = Variable.temporary();
        Variable held = Variable.temporary();
        return IrNode.seq(
                mark.set(IrNode.apply(Op.MARK_OUTPUT, IrNode.NOWHERE)),
                held.set(value),
                IrNode.apply(Op.REWIND_OUTPUT, IrNode.NOWHERE, mark.get()),
                insert(held.get(), code));
    }

    private static IrNode insert(IrNode value, Expr code) {
        return IrNode.apply(Op.INSERT, code.at(), value);
    }
}
