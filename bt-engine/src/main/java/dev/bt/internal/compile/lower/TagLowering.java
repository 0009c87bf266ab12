package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.render.BooleanAttribute;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Lowers the code in a template's tags, each against its private copy of the variables. */
final class TagLowering {
    private static final String RENDER = "render";

    private final Lowering lowering;

    TagLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    /** In a tag that has not copied its function's variables yet, does so if the callee could see them. */
    IrNode beforeCalling(IrNode callee) {
        CodeScope scope = lowering.scope;
        if (scope.view != CodeScope.View.COPIED_ON_DEMAND || !scope.hasLocals()) {
            return callee;
        }
        Variable held = Variable.temporary();
        IrNode isPlain = IrNode.apply(Op.IS_PLAIN, IrNode.NOWHERE, held.get());
        return IrNode.seq(
                held.set(callee), new IrNode.If(isPlain, IrNode.empty(), scope.copyVariablesRarely()), held.get());
    }

    /** A tag that is no block tag. */
    IrNode tag(TemplatePart part) {
        SyntaxError error = lowering.resolution.firstErrorIn(part);
        if (error != null) {
            return malformed(error);
        }
        Expr code = Objects.requireNonNull(part.code());
        return unlessInvalid(() -> {
            if (code instanceof Expr.Call call && isRenderCall(call)) {
                return renderTag(call);
            }
            TagEffects effects = new TagEffects(code);
            return isolated(
                    code,
                    effects,
                    effects.view(),
                    () -> part instanceof TemplatePart.Code
                            ? codeTag(code, effects)
                            : insert(quietly(valueOf(() -> inserted(part, code), code), effects), code));
        });
    }

    /** A regex is checked only as it is lowered, and is a fault only when its tag is reached. */
    private IrNode unlessInvalid(Supplier<IrNode> tag) {
        CodeScope outer = lowering.scope;
        int visible = outer.blockVariables.visible().size();
        try {
            return tag.get();
        } catch (SyntaxError invalidRegex) {
            lowering.scope = outer;
            outer.blockVariables.hideFrom(visible);
            return malformed(invalidRegex);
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

    private IrNode inserted(TemplatePart part, Expr code) {
        return part instanceof TemplatePart.Variable variable
                ? lowering.scope.read(lowering.resolution.symbolOf(variable.name()), Op.LOAD_CELL)
                : lowering.templates.inserted(code);
    }

    /** Whether the tag inserts the value of an expression, or of one branch, and never what it prints. */
    boolean givesOneValue(TemplatePart part) {
        Expr code = part.code();
        return code != null
                && lowering.resolution.firstErrorIn(part) == null
                && (!(part instanceof TemplatePart.Code) || BranchDispatch.onlyChoosesValue(code));
    }

    /** Whether {@link #value} can stand for the tag. A component must not see the variables that a tag copies. */
    boolean isPlainValue(TemplatePart part) {
        return (part instanceof TemplatePart.Variable || part instanceof TemplatePart.Value)
                && lowering.resolution.firstErrorIn(part) == null
                && !(part.code() instanceof Expr.Call call && isRenderCall(call));
    }

    /** What the tag would insert. It is left to the caller to drop what the tag prints. */
    IrNode value(TemplatePart part) {
        Expr code = Objects.requireNonNull(part.code());
        TagEffects effects = new TagEffects(code);
        return unlessInvalid(() ->
                isolated(code, effects, effects.view(), () -> valueOf(() -> inserted(part, code), code)));
    }

    IrNode attribute(BooleanAttribute attribute, TemplatePart tag) {
        Expr code = Objects.requireNonNull(tag.code());
        return unlessInvalid(() -> IrNode.apply(
                Op.END_BOOLEAN_ATTRIBUTE,
                code.at(),
                IrNode.constant(attribute),
                IrNode.apply(Op.BEGIN_BOOLEAN_ATTRIBUTE, code.at(), IrNode.constant(attribute)),
                evaluate(code, () -> inserted(tag, code))));
    }

    IrNode evaluate(Expr code) {
        return evaluate(code, () -> lowering.value(code));
    }

    /** The value of code in a block tag. It outlives the tag, so its functions capture variables and not copies. */
    IrNode evaluate(Expr code, Supplier<IrNode> lower) {
        TagEffects effects = new TagEffects(code);
        return isolated(code, effects, effects.viewForLastingValue(), () -> quietly(valueOf(lower, code), effects));
    }

    /** Lowers code in a tag's scope, and has what it writes undone after it has given its value. */
    private IrNode isolated(Expr code, TagEffects effects, CodeScope.View view, Supplier<IrNode> lower) {
        CodeScope outer = lowering.scope;
        lowering.scope = outer.forTag(view);
        IrNode body = effects.writes ? outer.blockVariables.privateTo(code, lower) : lower.get();
        lowering.scope = outer;
        if (!effects.writes && !effects.calls) {
            return body;
        }
        Variable held = Variable.temporary();
        return IrNode.seq(
                IrNode.apply(Op.OPEN_TAG, IrNode.NOWHERE),
                view == CodeScope.View.COPIED && outer.hasLocals() ? outer.copyVariables() : IrNode.empty(),
                held.set(body),
                IrNode.apply(Op.CLOSE_TAG, IrNode.NOWHERE),
                held.get());
    }

    /** The value of a tag's expression, or of a {@code return} in it. */
    private IrNode valueOf(Supplier<IrNode> lower, Expr code) {
        CodeScope scope = lowering.scope;
        return lowering.functions.withDeferred(scope.exit.after(lower.get()), scope, code.at());
    }

    /** What the code prints stays, unless a {@code return} ends it. */
    private IrNode codeTag(Expr code, TagEffects effects) {
        CodeScope scope = lowering.scope;
        IrNode body = BranchDispatch.suits(code) ? new BranchDispatch(lowering).tag(code) : lowering.effect(code);
        if (effects.returns) {
            IrNode.Exit end = new IrNode.Exit();
            body = end.after(insert(quietly(scope.exit.after(IrNode.seq(body, end.jump(IrNode.empty())))), code));
        }
        return lowering.functions.withDeferred(body, scope, code.at());
    }

    private boolean isRenderCall(Expr.Call call) {
        return call.callee() instanceof Expr.Name name
                && name.text().equals(RENDER)
                && lowering.resolution.symbolOf(name).owner() == null
                && (call.args().size() == 1 || call.args().size() == 2);
    }

    /** A tag that is one call of {@code render} writes straight into the page, unless a global hides the built-in. */
    private IrNode renderTag(Expr.Call call) {
        Expr.Name name = (Expr.Name) call.callee();
        List<IrNode> steps = new ArrayList<>();
        List<Variable> args = new ArrayList<>();
        for (Expr arg : call.args()) {
            Variable held = Variable.temporary();
            steps.add(held.set(evaluate(arg)));
            args.add(held);
        }
        IrNode ordinary = evaluate(call, () -> {
            IrNode callee = lowering.scope.callee(lowering.resolution.symbolOf(name), name.at());
            List<IrNode> operands = new ArrayList<>(List.of(beforeCalling(callee), IrNode.constant(null)));
            args.forEach(arg -> operands.add(arg.get()));
            return IrNode.call(call.at(), operands);
        });
        IrNode inPlace = IrNode.apply(
                Op.RENDER,
                call.at(),
                IrNode.constant(Rendering.Use.INSERTED),
                args.get(0).get(),
                args.size() > 1 ? args.get(1).get() : IrNode.empty(),
                IrNode.empty());
        steps.add(new IrNode.If(new IrNode.IsBound(lowering.variableOf(name)), insert(ordinary, call), inPlace));
        return IrNode.seq(steps);
    }

    private static IrNode quietly(IrNode value, TagEffects effects) {
        return effects.mayPrint() ? quietly(value) : value;
    }

    /** A value without whatever its evaluation prints. */
    private static IrNode quietly(IrNode value) {
        Variable mark = Variable.temporary();
        Variable held = Variable.temporary();
        return IrNode.seq(
                mark.set(IrNode.apply(Op.MARK_OUTPUT, IrNode.NOWHERE)),
                held.set(value),
                IrNode.apply(Op.REWIND_OUTPUT, IrNode.NOWHERE, mark.get()),
                held.get());
    }

    private static IrNode insert(IrNode value, Expr code) {
        return IrNode.apply(Op.INSERT, code.at(), value);
    }
}
