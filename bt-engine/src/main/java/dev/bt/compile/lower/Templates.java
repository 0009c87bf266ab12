package dev.bt.compile.lower;

import dev.bt.compile.ir.Node;
import dev.bt.compile.ir.Op;
import dev.bt.compile.ir.Variable;
import dev.bt.runtime.TemplateText;
import dev.bt.syntax.Expr;
import dev.bt.syntax.SyntaxError;
import dev.bt.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.List;

/** Lowers {@code print} and templates. */
final class Templates {
    private final Lowering lowering;

    Templates(Lowering lowering) {
        this.lowering = lowering;
    }

    Node print(Expr.Print node, boolean valueWanted) {
        Variable printed = Variable.temporary();
        List<Node> steps = new ArrayList<>();
        if (node.value() instanceof Expr.Template template) {
            steps.add(printed.set(render(template, valueWanted ? Op.END_AS_BOTH : Op.END_AS_PRINTED)));
        } else if (valueWanted) {
            steps.add(printed.set(lowering.value(node.value())));
            steps.add(Node.apply(Op.PRINT, node.at(), printed.get()));
        } else {
            steps.add(Node.apply(Op.PRINT, node.at(), lowering.value(node.value())));
        }
        if (node.newline()) {
            steps.add(text("\n", node.at()));
        }
        if (valueWanted) {
            steps.add(printed.get());
        }
        return Node.seq(steps);
    }

    Node value(Expr.Template node) {
        return render(node, Op.END_AS_VALUE);
    }

    /** In a tag that has not copied its function's variables yet, does so if the callee could see them. */
    Node beforeCalling(Node callee) {
        Scope scope = lowering.scope;
        if (scope.view != Scope.View.COPIED_ON_DEMAND || !scope.hasLocals()) {
            return callee;
        }
        Variable held = Variable.temporary();
        Node isPlain = Node.apply(Op.IS_PLAIN, Node.NOWHERE, held.get());
        return Node.seq(held.set(callee), new Node.If(isPlain, Node.empty(), scope.copyVariables()), held.get());
    }

    private Node render(Expr.Template node, Op end) {
        List<Node> steps = new ArrayList<>();
        steps.add(Node.apply(Op.BEGIN_TEMPLATE, Node.NOWHERE));
        for (TemplatePart part : node.parts()) {
            Expr code = part.code();
            if (code != null) {
                steps.add(tag(part, code));
            } else if (part instanceof TemplatePart.Malformed malformed) {
                steps.add(malformed(malformed.error()));
            } else {
                steps.add(text(((TemplatePart.Text) part).text(), node.at()));
            }
        }
        steps.add(Node.apply(end, node.at()));
        return Node.seq(steps);
    }

    private static Node text(String text, int at) {
        return Node.apply(Op.WRITE_TEXT, at, Node.constant(new TemplateText(text)));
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
        Scope outer = lowering.scope;
        Scope scope = outer.forTag(effects.view());
        Node body;
        try {
            body = part instanceof TemplatePart.Variable variable
                    ? insert(scope.read(variable.name().text(), Op.LOAD_CELL), code)
                    : part instanceof TemplatePart.Value ? valueTag(code, scope, effects) : codeTag(code, scope, effects);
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

    private Node valueTag(Expr code, Scope scope, TagEffects effects) {
        Node value = lowering.functions.body(code, scope);
        return effects.calls || effects.prints ? insertInstead(value, code) : insert(value, code);
    }

    /** What the code prints stays, unless a {@code return} ends it. */
    private Node codeTag(Expr code, Scope scope, TagEffects effects) {
        Node body = lowering.functions.within(scope, code, false);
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
