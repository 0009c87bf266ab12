package dev.bt.compile.emit;

import static dev.bt.compile.emit.RoutineClass.CELLS_TYPE;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Type.getInternalName;

import dev.bt.compile.ir.Form;
import dev.bt.compile.ir.Node;
import dev.bt.compile.ir.Op;
import dev.bt.compile.ir.Overload;
import dev.bt.compile.ir.Routine;
import dev.bt.compile.ir.Type;
import dev.bt.compile.ir.Variable;
import dev.bt.compile.jvm.Code;
import dev.bt.compile.jvm.Names;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Tag;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Writes the bytecode of one routine. Each node is told the form in which its value is wanted. */
final class BodyEmitter implements Node.Visitor<Form, @Nullable Void> {
    /** Safely below the 65,535 bytes of UTF-8 that a class file allows a string. */
    private static final int LONGEST_INLINE_STRING = 10_000;

    private static final int ROUNDS_BETWEEN_CHECKS = 1024;

    private record Target(Label label, Form form) {}

    private final RoutineClass owner;
    private final Routine routine;
    private final Code code;
    private final Slots slots;
    private final Conversions conversions;
    private final Map<Node.Exit, Target> targets = new IdentityHashMap<>();

    BodyEmitter(RoutineClass owner, Routine routine, Code code) {
        this.owner = owner;
        this.routine = routine;
        this.code = code;
        this.slots = new Slots(routine, code);
        this.conversions = slots.conversions;
    }

    void emitRoutine() {
        // A function that calls nothing cannot recurse, and its loops check the deadline themselves.
        boolean counted = routine.makesCalls && !routine.isPart();
        slots.initialise();
        if (counted) {
            callRun("enter", routine.function.at);
        }
        emit(routine.body, Form.RESULT);
        if (routine.body.type != Type.NONE) {
            if (counted) {
                callRun("leave", routine.function.at);
            }
            code.op(ARETURN);
        }
    }

    private void emit(Node node, Form form) {
        node.accept(this, form);
    }

    /** Emits a node for its effects and tells whether control goes on after it. */
    private boolean emitReaching(Node node, Form form) {
        emit(node, form);
        return node.type != Type.NONE;
    }

    /** Pushes a reference of a class that a helper wants. */
    private void emitAs(Node node, Class<?> type, Form form) {
        if (node instanceof Node.Const constant
                && constant.value != null
                && type.isInstance(constant.value)
                && type != Object.class
                && type != String.class) {
            owner.pushConstant(code, constant.value, type);
            return;
        }
        emit(node, form);
        boolean isKnown = node instanceof Node.CellOf
                || node instanceof Node.Frame
                || (node instanceof Node.Apply apply
                        && type.isAssignableFrom(
                                apply.op.select(apply.children).method.getReturnType()));
        if (!isKnown && node.type != Type.NONE) {
            code.cast(getInternalName(type));
        }
    }

    @Override
    public @Nullable Void visitConst(Node.Const node, Form form) {
        Object value = node.value;
        if (form == Form.VOID) {
            return null;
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
            code.pushEnum(nil);
        } else if (value instanceof String text && text.length() <= LONGEST_INLINE_STRING) {
            code.visitLdcInsn(text);
        } else {
            owner.pushConstant(code, value, Object.class);
        }
        return give(node, form);
    }

    @Override
    public @Nullable Void visitInput(Node.Input node, Form form) {
        code.load(node.slot);
        conversions.after(node.type, form, conversions.bitsIn(node.slot + 1));
        return null;
    }

    @Override
    public @Nullable Void visitGet(Node.Get node, Form form) {
        if (form == Form.VOID) {
            return null;
        }
        if (node.variable.inCell && node.known == Type.UNSET) {
            slots.pushCell(node.variable);
            code.load(slots.run);
            invoke(node.cellReader.overloads().get(0));
            return give(node, form);
        }
        slots.load(node, form);
        return null;
    }

    @Override
    public @Nullable Void visitSet(Node.Set node, Form form) {
        Node value = node.child(0);
        if (emitReaching(value, Slots.storedForm(value.type))) {
            slots.store(node, value.type);
            giveEmpty(form);
        }
        return null;
    }

    @Override
    public @Nullable Void visitIsBound(Node.IsBound node, Form form) {
        if (node.known == Type.UNSET) {
            slots.pushRawReference(node.variable);
            code.invokeStatic("java/util/Objects", "nonNull", "(" + Names.OBJECT_TYPE + ")Z");
        } else {
            code.pushInt(1);
        }
        return give(node, form);
    }

    @Override
    public @Nullable Void visitCellOf(Node.CellOf node, Form form) {
        slots.pushCell(node.variable);
        return give(node, form);
    }

    @Override
    public @Nullable Void visitFrame(Node.Frame node, Form form) {
        slots.pushFrame();
        return give(node, form);
    }

    @Override
    public @Nullable Void visitShortcut(Node.Shortcut node, Form form) {
        Label failed = new Label();
        Label end = new Label();
        emit(node.child(0), Form.REFERENCE);
        code.op(DUP);
        code.visitJumpInsn(IFNULL, failed);
        Conversions.Bits bits = () -> emit(node.child(1), Form.LONG);
        if (!node.mayBeNumber()) {
            conversions.after(Type.REF, form);
        } else if (node.mayBeOther) {
            conversions.afterNumberOrOther(form, bits);
        } else {
            conversions.after(Type.ANY, form, bits);
        }
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(failed);
        code.op(POP);
        emit(node.fallback(), form == Form.PROBED ? Form.PAIR : form);
        code.visitLabel(end);
        return null;
    }

    @Override
    public @Nullable Void visitHasType(Node.HasType node, Form form) {
        throw new IllegalStateException("a type test is only ever a condition");
    }

    @Override
    public @Nullable Void visitNarrowed(Node.Narrowed node, Form form) {
        conversions.before(node.type, form);
        emit(node.child(0), Form.LONG);
        if (node.type == Type.FLOAT) {
            code.invokeStatic("java/lang/Double", "longBitsToDouble", "(J)D");
        }
        return give(node, form);
    }

    @Override
    public @Nullable Void visitSeq(Node.Seq node, Form form) {
        if (emitAllButLast(node)) {
            emit(node.child(node.children.size() - 1), form);
        }
        return null;
    }

    private boolean emitAllButLast(Node seq) {
        boolean reached = true;
        for (int i = 0; reached && i < seq.children.size() - 1; i++) {
            reached = emitReaching(seq.child(i), Form.VOID);
        }
        return reached;
    }

    @Override
    public @Nullable Void visitIf(Node.If node, Form form) {
        if (node.child(0).type == Type.NONE) {
            emit(node.child(0), Form.VOID);
            return null;
        }
        Label otherwise = new Label();
        Label end = new Label();
        branch(node.child(0), false, otherwise);
        boolean hasOtherwise = form != Form.VOID || !(node.child(2) instanceof Node.Const);
        if (emitReaching(node.child(1), form) && hasOtherwise) {
            code.visitJumpInsn(GOTO, end);
        }
        code.visitLabel(otherwise);
        emit(node.child(2), form);
        code.visitLabel(end);
        return null;
    }

    /** Jumps to {@code target} if the truthiness of the condition is {@code when}, without making a Bool of it. */
    private void branch(Node condition, boolean when, Label target) {
        if (condition instanceof Node.Apply apply && apply.op == Op.NOT) {
            branch(apply.child(0), !when, target);
        } else if (condition instanceof Node.Const constant && constant.value instanceof Boolean flag) {
            if (flag == when) {
                code.visitJumpInsn(GOTO, target);
            }
        } else if (condition instanceof Node.HasType test) {
            emit(test.child(0), Form.REFERENCE);
            code.pushEnum(test.tested == Type.INT ? Tag.INT : Tag.FLOAT);
            code.visitJumpInsn(when ? IF_ACMPEQ : IF_ACMPNE, target);
        } else if (condition instanceof Node.If choice && !choice.hasControl) {
            branchOnChoice(choice, when, target);
        } else if (condition instanceof Node.Seq steps && !steps.hasControl) {
            emitAllButLast(steps);
            branch(steps.child(steps.children.size() - 1), when, target);
        } else {
            emit(condition, Form.TRUTH);
            code.visitJumpInsn(when ? IFNE : IFEQ, target);
        }
    }

    private void branchOnChoice(Node.If choice, boolean when, Label target) {
        Label end = new Label();
        if (choice.child(2) instanceof Node.Const constant && constant.value instanceof Boolean flag) {
            branch(choice.child(0), false, flag == when ? target : end);
            branch(choice.child(1), when, target);
        } else {
            Label otherwise = new Label();
            branch(choice.child(0), false, otherwise);
            branch(choice.child(1), when, target);
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(otherwise);
            branch(choice.child(2), when, target);
        }
        code.visitLabel(end);
    }

    /** The rare volatile read has a back edge of its own, which HotSpot turns into an outer loop around a plain one. */
    @Override
    public @Nullable Void visitLoop(Node.Loop node, Form form) {
        Label outer = new Label();
        Label inner = new Label();
        int roundsLeft = slots.newIntSlot();
        code.visitLabel(outer);
        code.pushInt(ROUNDS_BETWEEN_CHECKS);
        code.visitVarInsn(ISTORE, roundsLeft);
        code.visitLabel(inner);
        if (emitReaching(node.child(0), Form.VOID)) {
            callRun("glanceAtDeadline", node.at);
            code.visitIincInsn(roundsLeft, -1);
            code.visitVarInsn(ILOAD, roundsLeft);
            code.visitJumpInsn(IFGT, inner);
            callRun("checkDeadline", node.at);
            code.visitJumpInsn(GOTO, outer);
        }
        return null;
    }

    private void callRun(String method, int at) {
        code.load(slots.run);
        owner.markPlace(code, at, List.of());
        code.invokeVirtual(Names.RUN, method, "()V");
    }

    @Override
    public @Nullable Void visitBlock(Node.Block node, Form form) {
        Target end = new Target(new Label(), form);
        targets.put(node.exit, end);
        emit(node.child(0), form);
        code.visitLabel(end.label);
        return null;
    }

    @Override
    public @Nullable Void visitJump(Node.Jump node, Form form) {
        Target target = Objects.requireNonNull(targets.get(node.exit));
        if (emitReaching(node.child(0), target.form)) {
            code.visitJumpInsn(GOTO, target.label);
        }
        return null;
    }

    @Override
    public @Nullable Void visitTry(Node.Try node, Form form) {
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
        code.visitTryCatchBlock(start, handler, handler, getInternalName(node.caught));
        code.visitLabel(handler);
        slots.store(node, Type.REF);
        emit(node.child(1), form);
        code.visitLabel(end);
        return null;
    }

    @Override
    public @Nullable Void visitThrow(Node.Throw node, Form form) {
        emitAs(node.child(0), Throwable.class, Form.BOXED);
        if (node.child(0).type != Type.NONE) {
            code.op(ATHROW);
        }
        return null;
    }

    @Override
    public @Nullable Void visitApply(Node.Apply node, Form form) {
        Overload overload = node.op.select(node.children);
        conversions.before(node.type, form);
        Iterator<Node> operands = node.children.iterator();
        for (Overload.Parameter parameter : overload.parameters) {
            if (!parameter.isOperand()) {
                code.load(parameter.letter() == 'r' ? slots.run : slots.context);
            } else if (parameter.letter() == 'K') {
                code.pushInt(((Long) Objects.requireNonNull(((Node.Const) operands.next()).value)).intValue());
            } else if (node.isFallback && parameter.form() == Form.BOXED && parameter.javaType() == Object.class) {
                emit(operands.next(), Form.PAIR);
                code.boxPair();
            } else if (parameter.form() == Form.BOXED || parameter.form() == Form.REFERENCE) {
                emitAs(operands.next(), parameter.javaType(), parameter.form());
            } else {
                Node operand = operands.next();
                boolean skipsProbe = parameter.form() == Form.PROBED && (node.isFallback || hasProbedTag(operand));
                emit(operand, skipsProbe ? Form.PAIR : parameter.form());
            }
        }
        if (node.at != Node.NOWHERE) {
            owner.markPlace(code, node.at, node.operandNames);
        }
        invoke(overload);
        if (overload.method.getReturnType() == void.class) {
            giveEmpty(form);
            return null;
        }
        return give(node, form);
    }

    /** The tag of an arithmetic result follows from those of its operands, which were probed. */
    private static boolean hasProbedTag(Node node) {
        return node instanceof Node.Apply apply
                && switch (apply.op) {
                    case ADD, SUBTRACT, MULTIPLY, REMAINDER, INCREMENT -> true;
                    default -> false;
                };
    }

    private void invoke(Overload overload) {
        String helper = getInternalName(overload.method.getDeclaringClass());
        if (overload.isStatic()) {
            code.invokeStatic(helper, overload.method.getName(), overload.descriptor);
        } else {
            code.invokeVirtual(helper, overload.method.getName(), overload.descriptor);
        }
    }

    @Override
    public @Nullable Void visitCall(Node.Call node, Form form) {
        List<Node> args = node.children.subList(2, node.children.size());
        emitAs(node.child(0), Fn.class, Form.BOXED);
        emit(node.child(1), Form.BOXED);
        if (Code.isDirect(args.size())) {
            for (Node arg : args) {
                emit(arg, Form.PAIR);
            }
        } else {
            code.pushInt(args.size());
            code.visitTypeInsn(ANEWARRAY, Names.OBJECT);
            for (int i = 0; i < args.size(); i++) {
                code.op(DUP);
                code.pushInt(i);
                emit(args.get(i), Form.BOXED);
                code.op(AASTORE);
            }
        }
        code.load(slots.context);
        owner.markPlace(code, node.at, List.of());
        code.invokeCall(Names.FN, args.size());
        return give(node, form);
    }

    @Override
    public @Nullable Void visitClosure(Node.Closure node, Form form) {
        String closure = owner.classOf(node.function.entry);
        code.visitTypeInsn(NEW, closure);
        code.op(DUP);
        code.load(slots.context);
        if (node.function.captures.isEmpty()) {
            code.visitFieldInsn(GETSTATIC, Names.CELL, "NONE", CELLS_TYPE);
        } else {
            int[] positions = new int[node.function.captures.size()];
            int next = 0;
            for (Variable captured : node.function.captures) {
                positions[next++] = slots.positionInFrame(captured);
            }
            slots.pushFrame();
            owner.pushConstant(code, positions, int[].class);
            code.invokeStatic(Slots.VARIABLES, "capture", "(" + CELLS_TYPE + "[I)" + CELLS_TYPE);
        }
        code.visitMethodInsn(INVOKESPECIAL, closure, "<init>", RoutineClass.CONSTRUCTOR, false);
        return give(node, form);
    }

    @Override
    public @Nullable Void visitPart(Node.Part node, Form form) {
        code.load(slots.context);
        slots.pushFrame();
        owner.markPlace(code, routine.function.at, List.of());
        code.invokeStatic(owner.classOf(node.routine), "run", RoutineClass.PART);
        return give(node, form);
    }

    /** Converts the value that a node has just pushed. */
    private @Nullable Void give(Node node, Form form) {
        conversions.after(node.type, form);
        return null;
    }

    private void giveEmpty(Form form) {
        if (form != Form.VOID) {
            code.pushEnum(Nil.EMPTY);
            conversions.after(Type.REF, form);
        }
    }
}
