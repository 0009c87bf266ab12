package dev.bt.internal.compile.emit;

import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.CAPTURE;
import static dev.bt.internal.compile.jvm.RuntimeMember.NEW_SCRIPT_FN;
import static dev.bt.internal.compile.jvm.RuntimeMember.NO_CELLS;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.OpMethod;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.StackForm;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.compile.jvm.JvmNames;
import dev.bt.internal.compile.jvm.RuntimeMember;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Operand;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Writes the nodes that call something: a helper, a function, a closure's constructor or a part. */
final class Invocations {
    private final BodyEmitter body;
    private final RoutineClass owner;
    private final Routine routine;
    private final Code code;
    private final Slots slots;

    Invocations(BodyEmitter body, RoutineClass owner, Routine routine, Code code, Slots slots) {
        this.body = body;
        this.owner = owner;
        this.routine = routine;
        this.code = code;
        this.slots = slots;
    }

    void apply(IrNode.Apply node, StackForm form) {
        OpMethod method = node.selected();
        slots.conversions.before(node.type, form);
        Iterator<IrNode> operands = node.children.iterator();
        for (OpMethod.Parameter parameter : method.parameters) {
            Operand kind = parameter.operand();
            if (kind != null) {
                pushOperand(node, operands.next(), kind, parameter.javaType());
            } else if (parameter.javaType() == Context.class) {
                code.loadCaller(slots.context);
            } else {
                code.load(slots.run);
            }
        }
        int instruction = instructionFor(node.op, method);
        if (instruction != NOP) {
            code.op(instruction);
        } else {
            if (node.at != IrNode.NOWHERE) {
                owner.markPlace(code, node.at, node.operandNames);
            }
            invoke(method);
        }
        if (method.returnType == void.class) {
            body.giveEmpty(form);
            return;
        }
        body.give(node, form);
    }

    private void pushOperand(IrNode.Apply node, IrNode operand, Operand kind, Class<?> javaType) {
        switch (kind) {
            case SMALL_INT -> code.pushInt(((Long) Objects.requireNonNull(((IrNode.Const) operand).value)).intValue());
            case ONLY_INT, KNOWN_INT -> body.emit(operand, StackForm.LONG);
            case ONLY_FLOAT, ONLY_NUMBER -> body.emit(operand, StackForm.DOUBLE);
            case TRUTH -> body.emit(operand, StackForm.TRUTH);
            case ONLY_STRING, PAIR -> body.emit(operand, StackForm.PAIR);
            case REFERENCE -> emitAs(operand, javaType, StackForm.REFERENCE);
            case PROBED -> {
                boolean skipsProbe = node.isFallback || !body.mayRepeat() || hasProbedTag(operand);
                body.emit(operand, skipsProbe ? StackForm.PAIR : StackForm.PROBED);
            }
            case BOXED -> {
                if (node.isFallback && javaType == Object.class) {
                    body.emit(operand, StackForm.PAIR);
                    code.invoke(BOX_PAIR);
                } else {
                    emitAs(operand, javaType, StackForm.BOXED);
                }
            }
        }
    }

    /** The JVM instruction that is all that a helper holds, or NOP. It saves five bytes of the inlining budget. */
    private static int instructionFor(Op op, OpMethod method) {
        int onDoubles = method.descriptor.equals("(DD)D") ? DADD - LADD : 0;
        if (onDoubles == 0 && !method.descriptor.equals("(JJ)J")) {
            return NOP;
        }
        return switch (op) {
            case ADD, ADD_INTS, INCREMENT -> LADD + onDoubles;
            case SUBTRACT -> LSUB + onDoubles;
            case MULTIPLY, MULTIPLY_INTS -> LMUL + onDoubles;
            default -> NOP;
        };
    }

    /** The tag of an arithmetic result follows from those of its operands, which were probed. */
    private static boolean hasProbedTag(IrNode node) {
        return node instanceof IrNode.Apply apply
                && switch (apply.op) {
                    case ADD, SUBTRACT, MULTIPLY, REMAINDER, INCREMENT -> true;
                    default -> false;
                };
    }

    void invoke(OpMethod method) {
        code.invoke(method.isStatic, JvmNames.of(method.owner), method.name, method.descriptor);
    }

    void call(IrNode.Call node, StackForm form) {
        List<IrNode> args = node.children.subList(2, node.children.size());
        emitAs(node.child(0), Fn.class, StackForm.BOXED);
        body.emit(node.child(1), StackForm.BOXED);
        if (Code.isDirect(args.size())) {
            for (IrNode arg : args) {
                body.emit(arg, StackForm.PAIR);
            }
        } else {
            code.pushInt(args.size());
            code.visitTypeInsn(ANEWARRAY, JvmNames.OBJECT);
            for (int i = 0; i < args.size(); i++) {
                code.op(DUP);
                code.pushInt(i);
                body.emit(args.get(i), StackForm.BOXED);
                code.op(AASTORE);
            }
        }
        code.loadCaller(slots.context);
        owner.markPlace(code, node.at, List.of());
        code.invoke(RuntimeMember.call(args.size()));
        body.give(node, form);
    }

    void closure(IrNode.Closure node, StackForm form) {
        String closure = owner.classOf(node.function.entry);
        code.visitTypeInsn(NEW, closure);
        code.op(DUP);
        code.load(slots.context);
        if (node.function.captures.isEmpty()) {
            code.get(NO_CELLS);
        } else {
            int[] positions = new int[node.function.captures.size()];
            int next = 0;
            for (Variable captured : node.function.captures) {
                positions[next++] = slots.positionInFrame(captured);
            }
            slots.pushFrame();
            owner.pushConstant(code, positions, int[].class, body.mayRepeat());
            code.invoke(CAPTURE);
        }
        code.invoke(NEW_SCRIPT_FN, closure);
        body.give(node, form);
    }

    void part(IrNode.Part node, StackForm form) {
        code.loadCaller(slots.context);
        slots.pushFrame();
        owner.markPlace(code, routine.function.at, List.of());
        code.invoke(true, owner.classOf(node.routine), RoutineClass.PART_NAME, RoutineClass.PART_TYPE);
        body.give(node, form);
    }

    /** Pushes a reference of a class that a helper wants. */
    void emitAs(IrNode node, Class<?> type, StackForm form) {
        if (node instanceof IrNode.Const constant
                && constant.value != null
                && type.isInstance(constant.value)
                && type != Object.class
                && type != String.class) {
            owner.pushConstant(code, constant.value, type, body.mayRepeat());
            return;
        }
        body.emit(node, form);
        if (!isKnownToBe(type, node) && node.type != Type.NONE) {
            code.cast(JvmNames.of(type));
        }
    }

    /** Whether the verifier can tell that the node's value is of that class. */
    private static boolean isKnownToBe(Class<?> type, IrNode node) {
        if (node instanceof IrNode.Shortcut choice) {
            return !choice.mayBeNumber() && resultOf(choice.child(0)) == type && resultOf(choice.fallback()) == type;
        }
        return node instanceof IrNode.CellOf || node instanceof IrNode.Frame || type.isAssignableFrom(resultOf(node));
    }

    private static Class<?> resultOf(IrNode node) {
        return node instanceof IrNode.Apply apply ? apply.selected().returnType : Object.class;
    }
}
