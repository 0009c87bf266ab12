package dev.bt.compile.emit;

import static dev.bt.compile.emit.RoutineClass.CELLS_TYPE;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;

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

    void apply(Node.Apply node, Form form) {
        Overload overload = node.selected();
        slots.conversions.before(node.type, form);
        Iterator<Node> operands = node.children.iterator();
        for (Overload.Parameter parameter : overload.parameters) {
            if (parameter.letter() == 'r') {
                code.load(slots.run);
            } else if (parameter.letter() == 'c') {
                code.loadCaller(slots.context);
            } else if (parameter.letter() == 'K') {
                code.pushInt(((Long) Objects.requireNonNull(((Node.Const) operands.next()).value)).intValue());
            } else if (node.isFallback && parameter.form() == Form.BOXED && parameter.javaType() == Object.class) {
                body.emit(operands.next(), Form.PAIR);
                code.boxPair();
            } else if (parameter.form() == Form.BOXED || parameter.form() == Form.REFERENCE) {
                emitAs(operands.next(), parameter.javaType(), parameter.form());
            } else {
                Node operand = operands.next();
                boolean skipsProbe = parameter.form() == Form.PROBED
                        && (node.isFallback || !body.mayRepeat() || hasProbedTag(operand));
                body.emit(operand, skipsProbe ? Form.PAIR : parameter.form());
            }
        }
        int instruction = instructionFor(node.op, overload);
        if (instruction != NOP) {
            code.op(instruction);
        } else {
            if (node.at != Node.NOWHERE) {
                owner.markPlace(code, node.at, node.operandNames);
            }
            invoke(overload);
        }
        if (overload.method.getReturnType() == void.class) {
            body.giveEmpty(form);
            return;
        }
        body.give(node, form);
    }

    /** The JVM instruction that is all that a helper holds, or NOP. It saves five bytes of the inlining budget. */
    private static int instructionFor(Op op, Overload overload) {
        int onDoubles = overload.descriptor.equals("(DD)D") ? DADD - LADD : 0;
        if (onDoubles == 0 && !overload.descriptor.equals("(JJ)J")) {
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
    private static boolean hasProbedTag(Node node) {
        return node instanceof Node.Apply apply
                && switch (apply.op) {
                    case ADD, SUBTRACT, MULTIPLY, REMAINDER, INCREMENT -> true;
                    default -> false;
                };
    }

    void invoke(Overload overload) {
        String helper = Names.of(overload.method.getDeclaringClass());
        if (overload.isStatic()) {
            code.invokeStatic(helper, overload.method.getName(), overload.descriptor);
        } else {
            code.invokeVirtual(helper, overload.method.getName(), overload.descriptor);
        }
    }

    void call(Node.Call node, Form form) {
        List<Node> args = node.children.subList(2, node.children.size());
        emitAs(node.child(0), Fn.class, Form.BOXED);
        body.emit(node.child(1), Form.BOXED);
        if (Code.isDirect(args.size())) {
            for (Node arg : args) {
                body.emit(arg, Form.PAIR);
            }
        } else {
            code.pushInt(args.size());
            code.visitTypeInsn(ANEWARRAY, Names.OBJECT);
            for (int i = 0; i < args.size(); i++) {
                code.op(DUP);
                code.pushInt(i);
                body.emit(args.get(i), Form.BOXED);
                code.op(AASTORE);
            }
        }
        code.loadCaller(slots.context);
        owner.markPlace(code, node.at, List.of());
        code.invokeCall(Names.FN, args.size());
        body.give(node, form);
    }

    void closure(Node.Closure node, Form form) {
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
            owner.pushConstant(code, positions, int[].class, body.mayRepeat());
            code.invokeStatic(Slots.VARIABLES, "capture", "(" + CELLS_TYPE + "[I)" + CELLS_TYPE);
        }
        code.visitMethodInsn(INVOKESPECIAL, closure, "<init>", RoutineClass.CONSTRUCTOR, false);
        body.give(node, form);
    }

    void part(Node.Part node, Form form) {
        code.loadCaller(slots.context);
        slots.pushFrame();
        owner.markPlace(code, routine.function.at, List.of());
        code.invokeStatic(owner.classOf(node.routine), "run", RoutineClass.PART);
        body.give(node, form);
    }

    /** Pushes a reference of a class that a helper wants. */
    void emitAs(Node node, Class<?> type, Form form) {
        if (node instanceof Node.Const constant
                && constant.value != null
                && type.isInstance(constant.value)
                && type != Object.class
                && type != String.class) {
            owner.pushConstant(code, constant.value, type, body.mayRepeat());
            return;
        }
        body.emit(node, form);
        if (!isKnownToBe(type, node) && node.type != Type.NONE) {
            code.cast(Names.of(type));
        }
    }

    /** Whether the verifier can tell that the node's value is of that class. */
    private static boolean isKnownToBe(Class<?> type, Node node) {
        if (node instanceof Node.Shortcut choice) {
            return !choice.mayBeNumber() && resultOf(choice.child(0)) == type && resultOf(choice.fallback()) == type;
        }
        return node instanceof Node.CellOf || node instanceof Node.Frame || type.isAssignableFrom(resultOf(node));
    }

    private static Class<?> resultOf(Node node) {
        return node instanceof Node.Apply apply ? apply.selected().method.getReturnType() : Object.class;
    }
}
