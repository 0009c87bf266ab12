package dev.bt.internal.compile.emit;

import static dev.bt.internal.compile.jvm.RuntimeMember.CHECK_LONG_LOOP;
import static dev.bt.internal.compile.jvm.RuntimeMember.ENTER_CALL;
import static dev.bt.internal.compile.jvm.RuntimeMember.FLOAT_OF_BITS;
import static dev.bt.internal.compile.jvm.RuntimeMember.GLANCE_AFTER_ROUND;
import static dev.bt.internal.compile.jvm.RuntimeMember.NON_NULL;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.OpMethods;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.StackForm;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.compile.jvm.JvmNames;
import dev.bt.internal.compile.jvm.RuntimeMember;
import dev.bt.internal.linkage.Op;
import dev.bt.spi.value.Nil;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;

/** Writes the bytecode of one routine. Each node is told the form in which its value is wanted. */
final class BodyEmitter implements IrNode.Visitor<StackForm> {
    /** Safely below the 65,535 bytes of UTF-8 that a class file allows a string. */
    private static final int LONGEST_INLINE_STRING = 10_000;

    private static final int ROUNDS_BETWEEN_CHECKS = 1024;

    private record Target(Label label, StackForm form) {}

    private final RoutineClass owner;
    private final Routine routine;
    private final Code code;
    private final Slots slots;
    private final StackConversions conversions;
    private final Branches branches;
    private final Attempts attempts;
    private final Invocations invocations;
    private final Map<IrNode.Exit, Target> targets = new HashMap<>();

    private int loopsAround;

    BodyEmitter(RoutineClass owner, Routine routine, Code code) {
        this.owner = owner;
        this.routine = routine;
        this.code = code;
        this.slots = new Slots(routine, code);
        this.conversions = slots.conversions;
        this.branches = new Branches(this, code);
        this.attempts = new Attempts(this, code, conversions);
        this.invocations = new Invocations(this, owner, routine, code, slots);
    }

    void emitRoutine() {
        slots.initialise();
        // A function that calls nothing cannot recurse, and its loops check the deadline themselves.
        if (routine.makesCalls && !routine.isPart()) {
            code.load(slots.run);
            code.visitVarInsn(ILOAD, slots.depth);
            owner.markPlace(code, routine.function.at, List.of());
            code.invoke(ENTER_CALL);
            code.visitVarInsn(ISTORE, slots.depth);
        }
        if (emitReaching(routine.body, StackForm.RESULT)) {
            code.op(ARETURN);
        }
    }

    void emit(IrNode node, StackForm form) {
        node.accept(this, form);
    }

    /** Whether the code being written may run many times in one run of its unit. */
    boolean mayRepeat() {
        return routine.mayRepeat || loopsAround > 0;
    }

    /** Emits a node for its effects and tells whether control goes on after it. */
    private boolean emitReaching(IrNode node, StackForm form) {
        emit(node, form);
        return node.type != Type.NONE;
    }

    @Override
    public void visitConst(IrNode.Const node, StackForm form) {
        Object value = node.value;
        if (form == StackForm.VOID) {
            return;
        }
        conversions.before(node.type, form);
        if (value == null) {
            code.op(ACONST_NULL);
        } else if (value instanceof Long number) {
            code.pushLong(number);
        } else if (value instanceof Double number) {
            code.pushDouble(number);
        } else if (value instanceof Boolean flag) {
            code.pushInt(flag ? 1 : 0);
        } else if (value instanceof Nil nil) {
            code.push(nil);
        } else if (value instanceof String text && text.length() <= LONGEST_INLINE_STRING) {
            code.visitLdcInsn(text);
        } else {
            owner.pushConstant(code, value, Object.class, mayRepeat());
        }
        give(node, form);
    }

    @Override
    public void visitInput(IrNode.Input node, StackForm form) {
        code.load(node.slot);
        conversions.after(node.type, form, conversions.bitsIn(node.slot + 1));
    }

    @Override
    public void visitGet(IrNode.Get node, StackForm form) {
        if (form == StackForm.VOID) {
            return;
        }
        if (node.variable.inCell && node.known == Type.UNSET) {
            readCell(node);
            conversions.after(node.type, form, () -> slots.pushBitsInCell(node.variable));
        } else {
            slots.load(node, form);
        }
    }

    /** Pushes the reference of the pair in a cell. */
    private void readCell(IrNode.Get node) {
        boolean mayBeBuiltin = node.cellReader != Op.LOAD_CELL;
        Label bound = new Label();
        if (mayBeBuiltin && mayRepeat()) {
            // The search for a built-in then weighs only on the sites that need it.
            slots.pushRawReference(node.variable);
            code.op(DUP);
            code.visitJumpInsn(IFNONNULL, bound);
            code.op(POP);
        }
        slots.pushCell(node.variable);
        if (mayBeBuiltin) {
            code.load(slots.run);
        }
        invocations.invoke(OpMethods.of(node.cellReader).get(0));
        code.visitLabel(bound);
    }

    @Override
    public void visitSet(IrNode.Set node, StackForm form) {
        IrNode value = node.child(0);
        if (value instanceof IrNode.Input argument && argument.slot == slots.argumentSlot(node.variable)) {
            giveEmpty(form);
        } else if (emitReaching(value, Slots.storedForm(value.type))) {
            slots.store(node, value.type);
            giveEmpty(form);
        }
    }

    @Override
    public void visitIsBound(IrNode.IsBound node, StackForm form) {
        if (node.known == Type.UNSET) {
            slots.pushRawReference(node.variable);
            code.invoke(NON_NULL);
        } else {
            code.pushInt(1);
        }
        give(node, form);
    }

    @Override
    public void visitCellOf(IrNode.CellOf node, StackForm form) {
        slots.pushCell(node.variable);
        give(node, form);
    }

    @Override
    public void visitFrame(IrNode.Frame node, StackForm form) {
        slots.pushFrame();
        give(node, form);
    }

    @Override
    public void visitShortcut(IrNode.Shortcut node, StackForm form) {
        attempts.attempt(node, form);
    }

    @Override
    public void visitHasType(IrNode.HasType node, StackForm form) {
        throw new IllegalStateException("a type test is only ever a condition");
    }

    @Override
    public void visitNarrowed(IrNode.Narrowed node, StackForm form) {
        conversions.before(node.type, form);
        emit(node.child(0), StackForm.LONG);
        if (node.type == Type.FLOAT) {
            code.invoke(FLOAT_OF_BITS);
        }
        give(node, form);
    }

    @Override
    public void visitSeq(IrNode.Seq node, StackForm form) {
        if (emitAllButLast(node)) {
            emit(node.child(node.children.size() - 1), form);
        }
    }

    boolean emitAllButLast(IrNode seq) {
        boolean reached = true;
        for (int i = 0; reached && i < seq.children.size() - 1; i++) {
            reached = emitReaching(seq.child(i), StackForm.VOID);
        }
        return reached;
    }

    @Override
    public void visitIf(IrNode.If node, StackForm form) {
        if (node.child(0).type == Type.NONE) {
            emit(node.child(0), StackForm.VOID);
            return;
        }
        Label otherwise = new Label();
        Label end = new Label();
        branches.branch(node.child(0), false, otherwise);
        boolean hasOtherwise = form != StackForm.VOID || !(node.child(2) instanceof IrNode.Const);
        if (emitReaching(node.child(1), form) && hasOtherwise) {
            code.visitJumpInsn(GOTO, end);
        }
        code.visitLabel(otherwise);
        emit(node.child(2), form);
        code.visitLabel(end);
    }

    /** The rare volatile read has a back edge of its own, which HotSpot turns into an outer loop around a plain one. */
    @Override
    public void visitLoop(IrNode.Loop node, StackForm form) {
        Label outer = new Label();
        Label inner = new Label();
        int roundsLeft = slots.newIntSlot();
        code.visitLabel(outer);
        code.pushInt(ROUNDS_BETWEEN_CHECKS);
        code.visitVarInsn(ISTORE, roundsLeft);
        code.visitLabel(inner);
        loopsAround++;
        boolean goesRound = emitReaching(node.child(0), StackForm.VOID);
        loopsAround--;
        if (goesRound) {
            callRun(GLANCE_AFTER_ROUND, node.at);
            code.visitIincInsn(roundsLeft, -1);
            code.visitVarInsn(ILOAD, roundsLeft);
            code.visitJumpInsn(IFGT, inner);
            callRun(CHECK_LONG_LOOP, node.at);
            code.visitJumpInsn(GOTO, outer);
        }
    }

    private void callRun(RuntimeMember method, int at) {
        code.load(slots.run);
        owner.markPlace(code, at, List.of());
        code.invoke(method);
    }

    @Override
    public void visitBlock(IrNode.Block node, StackForm form) {
        Target end = new Target(new Label(), form);
        targets.put(node.exit, end);
        emit(node.child(0), form);
        code.visitLabel(end.label);
    }

    @Override
    public void visitJump(IrNode.Jump node, StackForm form) {
        Target target = Objects.requireNonNull(targets.get(node.exit));
        if (emitReaching(node.child(0), target.form)) {
            code.visitJumpInsn(GOTO, target.label);
        }
    }

    @Override
    public void visitTry(IrNode.Try node, StackForm form) {
        Label start = new Label();
        Label handler = new Label();
        Label end = new Label();
        code.visitLabel(start);
        // The JVM refuses a protected range with nothing in it.
        code.op(NOP);
        if (emitReaching(node.child(0), form)) {
            code.visitJumpInsn(GOTO, end);
        }
        // Registered after the body's own, since the JVM takes the first range that fits.
        code.visitTryCatchBlock(start, handler, handler, JvmNames.of(node.caught));
        code.visitLabel(handler);
        slots.store(node, Type.REF);
        emit(node.child(1), form);
        code.visitLabel(end);
    }

    @Override
    public void visitThrow(IrNode.Throw node, StackForm form) {
        invocations.emitAs(node.child(0), Throwable.class, StackForm.BOXED);
        if (node.child(0).type != Type.NONE) {
            code.op(ATHROW);
        }
    }

    @Override
    public void visitApply(IrNode.Apply node, StackForm form) {
        invocations.apply(node, form);
    }

    @Override
    public void visitCall(IrNode.Call node, StackForm form) {
        invocations.call(node, form);
    }

    @Override
    public void visitClosure(IrNode.Closure node, StackForm form) {
        invocations.closure(node, form);
    }

    @Override
    public void visitPart(IrNode.Part node, StackForm form) {
        invocations.part(node, form);
    }

    /** Converts the value that a node has just pushed. */
    void give(IrNode node, StackForm form) {
        conversions.after(node.type, form);
    }

    void giveEmpty(StackForm form) {
        if (form != StackForm.VOID) {
            code.push(Nil.EMPTY);
            conversions.after(Type.REF, form);
        }
    }
}
