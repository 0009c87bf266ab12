package dev.bt.internal.compile.ir;

import dev.bt.internal.linkage.Op;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Passes replace its children and note their findings on it, so no node appears twice in a tree. */
public abstract sealed class IrNode {
    /** The place of an operation that cannot fail. */
    public static final int NOWHERE = -1;

    public final List<IrNode> children;

    /** Whether it holds a loop, {@code try} or jump, which the JVM wants with nothing else on its stack. */
    public final boolean hasControl;

    public Type type = Type.NONE;

    /** An estimate of its bytecode's length, kept by the splitting pass. */
    public int weight;

    private IrNode(boolean isControl, List<IrNode> children) {
        this.children = new ArrayList<>(children);
        boolean control = isControl;
        for (IrNode child : children) {
            control |= child.hasControl;
        }
        this.hasControl = control;
    }

    private IrNode() {
        this.children = List.of();
        this.hasControl = false;
    }

    public abstract <A> void accept(Visitor<A> visitor, A argument);

    public final IrNode child(int index) {
        return children.get(index);
    }

    public static IrNode constant(@Nullable Object value) {
        return new Const(value);
    }

    public static IrNode empty() {
        return new Const(Nil.EMPTY);
    }

    public static IrNode seq(IrNode... steps) {
        return seq(List.of(steps));
    }

    public static IrNode seq(List<IrNode> steps) {
        return steps.isEmpty() ? empty() : steps.size() == 1 ? steps.get(0) : new Seq(steps);
    }

    public static IrNode when(IrNode condition, IrNode then) {
        return new If(condition, then, empty());
    }

    public static IrNode apply(Op op, int at, IrNode... operands) {
        return apply(op, at, List.of(), operands);
    }

    /** In {@code names}, each operand that an error may blame has the variable that supplies it, or else "". */
    public static IrNode apply(Op op, int at, List<String> names, IrNode... operands) {
        List<IrNode> steps = new ArrayList<>();
        steps.add(new Apply(op, at, names, false, withoutControl(List.of(operands), steps)));
        return seq(steps);
    }

    /** An operation on operands without control, for when a quicker way has failed. Its code is kept short. */
    public static IrNode fallback(Op op, int at, List<String> names, IrNode... operands) {
        return new Apply(op, at, names, true, List.of(operands));
    }

    /** The operands are the callee, the receiver or a null constant, and the arguments. */
    public static IrNode call(int at, List<IrNode> operands) {
        List<IrNode> steps = new ArrayList<>();
        steps.add(new Call(at, withoutControl(operands, steps)));
        return seq(steps);
    }

    /** Moves the operands up to the last one with control into temporaries, which {@code before} then fills. */
    private static List<IrNode> withoutControl(List<IrNode> operands, List<IrNode> before) {
        List<IrNode> plain = new ArrayList<>(operands);
        int last = plain.size() - 1;
        while (last >= 0 && !plain.get(last).hasControl) {
            last--;
        }
        for (int i = 0; i <= last; i++) {
            if (!(plain.get(i) instanceof Const)) {
                Variable held = Variable.temporary();
                before.add(held.set(plain.get(i)));
                plain.set(i, held.get());
            }
        }
        return plain;
    }

    /** A script value, an object that a helper needs, or Java's null. */
    public static final class Const extends IrNode {
        public final @Nullable Object value;

        private Const(@Nullable Object value) {
            this.value = value;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitConst(this, argument);
        }
    }

    /** A parameter of the JVM method. */
    public static final class Input extends IrNode {
        public final int slot;

        public Input(int slot, Type type) {
            this.slot = slot;
            this.type = type;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitInput(this, argument);
        }
    }

    /** A node that names a variable. */
    public abstract static sealed class Access extends IrNode {
        public final Variable variable;

        /** What is known of the variable just before. */
        public Type known = Type.NONE;

        private Access(Variable variable, boolean isControl, List<IrNode> children) {
            super(isControl, children);
            this.variable = variable;
        }
    }

    public static final class Get extends Access {
        /** What reads the variable if it lives in a cell. */
        public final Op cellReader;

        public Get(Variable variable, Op cellReader) {
            super(variable, false, List.of());
            this.cellReader = cellReader;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitGet(this, argument);
        }
    }

    /** Writes its child's value, and gives {@code empty}. */
    public static final class Set extends Access {
        Set(Variable variable, IrNode value) {
            super(variable, false, List.of(value));
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitSet(this, argument);
        }
    }

    public static final class IsBound extends Access {
        public IsBound(Variable variable) {
            super(variable, false, List.of());
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitIsBound(this, argument);
        }
    }

    /** The variable's cell itself. */
    public static final class CellOf extends Access {
        public CellOf(Variable variable) {
            super(variable, false, List.of());
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitCellOf(this, argument);
        }
    }

    /** The array of the function's cells. */
    public static final class Frame extends IrNode {
        public Frame() {}

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitFrame(this, argument);
        }
    }

    /**
     * Its first child, a reference, unless that gives null, and then its last. A child between them gives the bits if
     * the reference is a tag.
     */
    public static final class Shortcut extends IrNode {
        /** Whether the reference may be something other than a tag. */
        public final boolean mayBeOther;

        /** Whether it reads a member, where a function is left to the fallback since it must be bound. */
        public final boolean isMember;

        private Shortcut(boolean mayBeOther, boolean isMember, List<IrNode> children) {
            super(false, children);
            this.mayBeOther = mayBeOther;
            this.isMember = isMember;
        }

        public static IrNode toNumber(IrNode tag, IrNode bits, IrNode fallback) {
            return new Shortcut(false, false, List.of(tag, bits, fallback));
        }

        public static IrNode toOther(IrNode reference, IrNode fallback) {
            return new Shortcut(true, false, List.of(reference, fallback));
        }

        public static IrNode toAny(IrNode reference, IrNode bits, IrNode fallback) {
            return new Shortcut(true, false, List.of(reference, bits, fallback));
        }

        public static IrNode toMember(IrNode reference, IrNode bits, IrNode fallback) {
            return new Shortcut(true, true, List.of(reference, bits, fallback));
        }

        public boolean mayBeNumber() {
            return children.size() > 2;
        }

        public IrNode fallback() {
            return child(children.size() - 1);
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitShortcut(this, argument);
        }
    }

    /** Whether its child is an Int, or else a Float. */
    public static final class HasType extends IrNode {
        public final Type tested;

        public HasType(IrNode value, Type tested) {
            super(false, List.of(value));
            this.tested = tested;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitHasType(this, argument);
        }
    }

    /** Its child, which a {@link HasType} has found to be of that type. */
    public static final class Narrowed extends IrNode {
        public Narrowed(IrNode value, Type type) {
            super(false, List.of(value));
            this.type = type;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitNarrowed(this, argument);
        }
    }

    /** Its children in order, with the value of the last. */
    public static final class Seq extends IrNode {
        private Seq(List<IrNode> steps) {
            super(false, steps);
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitSeq(this, argument);
        }
    }

    public static final class If extends IrNode {
        public If(IrNode condition, IrNode then, IrNode otherwise) {
            super(false, List.of(condition, then, otherwise));
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitIf(this, argument);
        }
    }

    /** Repeats its child until a jump leaves it, or the deadline. */
    public static final class Loop extends IrNode {
        public final int at;

        public Loop(int at, IrNode body) {
            super(true, List.of(body));
            this.at = at;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitLoop(this, argument);
        }
    }

    /** The end of a {@link Block}. */
    public static final class Exit {
        public IrNode jump(IrNode value) {
            return new Jump(this, value);
        }

        /** A block around {@code body} that jumps to this exit leave. */
        public IrNode after(IrNode body) {
            return body.hasControl ? new Block(this, body) : body;
        }
    }

    /** Gives the value of its child, or that of a jump to its exit. */
    public static final class Block extends IrNode {
        public final Exit exit;

        private Block(Exit exit, IrNode body) {
            super(true, List.of(body));
            this.exit = exit;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitBlock(this, argument);
        }
    }

    public static final class Jump extends IrNode {
        public final Exit exit;

        private Jump(Exit exit, IrNode value) {
            super(true, List.of(value));
            this.exit = exit;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitJump(this, argument);
        }
    }

    /** Its first child or, if that throws a {@code caught}, its second, with the exception in the variable. */
    public static final class Try extends Access {
        public final Class<? extends Throwable> caught;

        public Try(IrNode body, Class<? extends Throwable> caught, Variable exception, IrNode handler) {
            super(exception, true, List.of(body, handler));
            this.caught = caught;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitTry(this, argument);
        }
    }

    /** Throws the Java exception that its child gives. */
    public static final class Throw extends IrNode {
        public Throw(IrNode exception) {
            super(true, List.of(exception));
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitThrow(this, argument);
        }
    }

    public static final class Apply extends IrNode {
        public final Op op;
        public final int at;
        public final List<String> operandNames;
        public final boolean isFallback;

        private @Nullable OpMethod method;

        private Apply(Op op, int at, List<String> operandNames, boolean isFallback, List<IrNode> operands) {
            super(false, operands);
            this.op = op;
            this.at = at;
            this.operandNames = operandNames;
            this.isFallback = isFallback;
        }

        /** Picks the method for the types that the operands now have. */
        public OpMethod select() {
            method = OpMethods.select(op, children);
            return method;
        }

        /** The method that was last picked. */
        public OpMethod selected() {
            return method != null ? method : select();
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitApply(this, argument);
        }
    }

    /** Calls its first child, with the second as the receiver and the rest as arguments. */
    public static final class Call extends IrNode {
        public final int at;

        private Call(int at, List<IrNode> operands) {
            super(false, operands);
            this.at = at;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitCall(this, argument);
        }
    }

    /** Makes a value of a function. */
    public static final class Closure extends IrNode {
        public final Function function;

        public Closure(Function function) {
            this.function = function;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitClosure(this, argument);
        }
    }

    /** Runs a routine that was split off, and gives its value. */
    public static final class Part extends IrNode {
        public final Routine routine;

        public Part(Routine routine) {
            this.routine = routine;
        }

        @Override
        public <A> void accept(Visitor<A> visitor, A argument) {
            visitor.visitPart(this, argument);
        }
    }

    /** One method for each kind of node, so that a forgotten kind is a compile error. */
    public interface Visitor<A> {
        void visitConst(Const node, A argument);

        void visitInput(Input node, A argument);

        void visitGet(Get node, A argument);

        void visitSet(Set node, A argument);

        void visitIsBound(IsBound node, A argument);

        void visitCellOf(CellOf node, A argument);

        void visitFrame(Frame node, A argument);

        void visitShortcut(Shortcut node, A argument);

        void visitHasType(HasType node, A argument);

        void visitNarrowed(Narrowed node, A argument);

        void visitSeq(Seq node, A argument);

        void visitIf(If node, A argument);

        void visitLoop(Loop node, A argument);

        void visitBlock(Block node, A argument);

        void visitJump(Jump node, A argument);

        void visitTry(Try node, A argument);

        void visitThrow(Throw node, A argument);

        void visitApply(Apply node, A argument);

        void visitCall(Call node, A argument);

        void visitClosure(Closure node, A argument);

        void visitPart(Part node, A argument);
    }
}
