package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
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

    Node literal(Expr.StringLiteral node) {
        String text = node.value();
        // Where escaping would change nothing, a mark would only slow the string down.
        return Node.constant(mayEscape() && Entities.escapedLength(text) > text.length() ? Markup.of(text) : text);
    }

    Node print(Expr.Print node, boolean valueWanted) {
        Variable printed = Variable.temporary();
        List<Node> steps = new ArrayList<>();
        if (node.value() instanceof Expr.Template template) {
            Op end = valueWanted ? Op.END_AS_BOTH : Op.END_AS_PRINTED;
            steps.add(printed.set(render(template, Rendering.Use.PRINTED, null, end)));
        } else {
            steps.add(printed.set(node.value().accept(new OutputDispatch(lowering, Rendering.Use.PRINTED))));
            steps.add(Node.apply(Op.PRINT, node.at(), printed.get()));
        }
        if (node.newline()) {
            steps.add(text("\n", node.at()));
        }
        if (valueWanted) {
            steps.add(Node.apply(Op.WHOLE_VALUE, node.at(), printed.get()));
        }
        return Node.seq(steps);
    }

    Node value(Expr.Template node) {
        return render(node, Rendering.Use.VALUE, null, Op.END_AS_VALUE);
    }

    /** The operand of a {@code return}, which in a tag is what the tag inserts. */
    Node returned(@Nullable Expr value) {
        return value == null || lowering.scope.view == CodeScope.View.DIRECT
                ? lowering.valueOrEmpty(value)
                : inserted(value);
    }

    Node inserted(Expr value) {
        return mayEscape() ? value.accept(new OutputDispatch(lowering, Rendering.Use.INSERTED)) : lowering.value(value);
    }

    /** In a tag that has not copied its function's variables yet, does so if the callee could see them. */
    Node beforeCalling(Node callee) {
        CodeScope scope = lowering.scope;
        if (scope.view != CodeScope.View.COPIED_ON_DEMAND || !scope.hasLocals()) {
            return callee;
        }
        Variable held = Variable.temporary();
        Node isPlain = Node.apply(Op.IS_PLAIN, Node.NOWHERE, held.get());
        return Node.seq(held.set(callee), new Node.If(isPlain, Node.empty(), scope.copyVariables()), held.get());
    }

    /** @param preceding holds a value that will be written just before the template's text */
    Node render(Expr.Template node, Rendering.Use use, @Nullable Variable preceding, Op end) {
        Rendering.Kind outer = backticks;
        Rendering.Kind kind = kindOf(node);
        backticks = switch (kind) {
            case FILE -> Rendering.Kind.IN_FILE;
            case RAW_FILE -> Rendering.Kind.PLAIN;
            default -> kind;
        };
        Node rendering = Node.constant(new Rendering(kind, use));
        List<Node> steps = new ArrayList<>();
        steps.add(
                preceding == null
                        ? Node.apply(Op.BEGIN_TEMPLATE, Node.NOWHERE, rendering)
                        : Node.apply(Op.BEGIN_TEMPLATE_AFTER, node.at(), rendering, preceding.get()));
        boolean mayGrow = use == Rendering.Use.VALUE && node.parts().size() > 1 && lowering.scope.mayRepeat();
        Variable head = null;
        for (TemplatePart part : node.parts()) {
            Expr code = part.code();
            SyntaxError error = lowering.resolution.firstErrorIn(part);
            if (error != null) {
                steps.add(malformed(error));
            } else if (code != null) {
                Node tag = tag(part, code);
                if (mayGrow && steps.size() == 1 && tag instanceof Node.Apply first && first.op == Op.INSERT) {
                    head = Variable.temporary();
                    tag = head.set(Node.apply(Op.INSERT_HEAD, first.at, first.child(0)));
                }
                steps.add(tag);
            } else {
                addText(steps, ((TemplatePart.Text) part).text(), node.at());
            }
        }
        steps.add(head == null ? Node.apply(end, node.at()) : Node.apply(Op.END_AFTER_HEAD, node.at(), head.get()));
        backticks = outer;
        return Node.seq(steps);
    }

    private Rendering.Kind kindOf(Expr.Template node) {
        return switch (node.kind()) {
            case BACKTICK -> backticks;
            case HTML -> Rendering.Kind.HTML;
            case FILE ->
                lowering.program.kind() == SyntaxTree.Kind.RAW_TEMPLATE ? Rendering.Kind.RAW_FILE : Rendering.Kind.FILE;
        };
    }

    private static Node text(String text, int at) {
        return Node.apply(Op.WRITE_TEXT, at, Node.constant(new TemplateText(text)));
    }

    /** Most text follows a simple tag, and one operation for both halves the code of a page. */
    private static void addText(List<Node> steps, String text, int at) {
        int last = steps.size() - 1;
        if (steps.get(last) instanceof Node.Apply tag && tag.op == Op.INSERT) {
            steps.set(last, Node.apply(Op.INSERT_BEFORE, tag.at, tag.child(0), Node.constant(new TemplateText(text))));
        } else {
            steps.add(text(text, at));
        }
    }

    private static Node malformed(SyntaxError error) {
        return new Node.Throw(Node.apply(
                Op.MALFORMED,
                Node.NOWHERE,
                Node.constant(error.source()),
                Node.constant((long) error.at()),
                Node.constant(error.reason())));
    }

    private Node tag(TemplatePart part, Expr code) {
        TagEffects effects = new TagEffects(code);
        CodeScope outer = lowering.scope;
        CodeScope scope = outer.forTag(effects.view());
        Node body;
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
        Node copy = effects.writes && outer.hasLocals() ? outer.copyVariables() : Node.empty();
        return Node.seq(Node.apply(Op.OPEN_TAG, Node.NOWHERE), copy, body, Node.apply(Op.CLOSE_TAG, Node.NOWHERE));
    }

    private Node valueTag(Expr code, CodeScope scope, TagEffects effects) {
        CodeScope outer = lowering.scope;
        lowering.scope = scope;
        Node value = lowering.functions.withDeferred(scope.exit.after(inserted(code)), scope, code.at());
        lowering.scope = outer;
        return effects.calls || effects.prints ? insertInstead(value, code) : insert(value, code);
    }

    /** What the code prints stays, unless a {@code return} ends it. */
    private Node codeTag(Expr code, CodeScope scope, TagEffects effects) {
        Node body = BranchDispatch.suits(code)
                ? new BranchDispatch(lowering).tag(code, scope)
                : lowering.functions.within(scope, code, lowering.forEffect);
        if (effects.returns) {
            Node.Exit end = new Node.Exit();
            body = end.after(insertInstead(scope.exit.after(Node.seq(body, end.jump(Node.empty()))), code));
        }
        return lowering.functions.withDeferred(body, scope, code.at());
    }

    /** Inserts a value in place of whatever its evaluation prints. */
    private static Node insertInstead(Node value, Expr code) {
        Variable mark = Variable.temporary();
        Variable held = Variable.temporary();
        return Node.seq(
                mark.set(Node.apply(Op.MARK_OUTPUT, Node.NOWHERE)),
                held.set(value),
                Node.apply(Op.REWIND_OUTPUT, Node.NOWHERE, mark.get()),
                insert(held.get(), code));
    }

    private static Node insert(Node value, Expr code) {
        return Node.apply(Op.INSERT, code.at(), value);
    }
}
