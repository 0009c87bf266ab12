package dev.bt.internal.compile.emit;

import static dev.bt.internal.compile.jvm.RuntimeMember.ASSIGN_GLOBAL;
import static dev.bt.internal.compile.jvm.RuntimeMember.CAPTURES_OF_FUNCTION;
import static dev.bt.internal.compile.jvm.RuntimeMember.CELL_BITS;
import static dev.bt.internal.compile.jvm.RuntimeMember.CELL_REFERENCE;
import static dev.bt.internal.compile.jvm.RuntimeMember.CONTEXT_OF_FUNCTION;
import static dev.bt.internal.compile.jvm.RuntimeMember.GLOBALS_OF_CONTEXT;
import static dev.bt.internal.compile.jvm.RuntimeMember.NEW_FRAME;
import static dev.bt.internal.compile.jvm.RuntimeMember.OR_EMPTY;
import static dev.bt.internal.compile.jvm.RuntimeMember.RUN_OF_CONTEXT;
import static dev.bt.internal.compile.jvm.RuntimeMember.STORE_IN_CELL;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;

import dev.bt.internal.compile.ir.Binding;
import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.StackForm;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.compile.jvm.RuntimeMember;
import dev.bt.internal.value.Tag;
import java.util.Objects;
import org.objectweb.asm.Label;

/** The JVM locals of one routine, and the code that moves variables in and out of them and their cells. */
final class Slots {
    private static final int REFERENCE = 0;
    private static final int LONG = 1;
    private static final int DOUBLE = 2;
    private static final int BOOLEAN = 3;
    private static final int KINDS = 4;

    final int context;
    final int depth;
    final int run;
    final StackConversions conversions;

    private final Routine routine;
    private final Code code;
    private final int frame;
    private final int globals;

    /** For each variable and kind of local, the slot, or 0 until one is needed. */
    private final int[] slots;

    private int nextFree;

    Slots(Routine routine, Code code) {
        this.routine = routine;
        this.code = code;
        // A function has no use for its caller's context, so its own takes that slot.
        this.context = routine.isPart() ? 0 : Code.callerSlot(routine.function.arity());
        this.depth = context + 1;
        this.frame = context + 2;
        this.run = context + 3;
        this.globals = context + 4;
        this.nextFree = context + 5;
        this.slots = new int[routine.bindings.size() * KINDS];
        this.conversions = new StackConversions(code, run, routine.mayJump);
        if (!routine.isPart()) {
            routine.function.prologue.forEach(this::adoptArgument);
        }
    }

    /** A parameter stays in the slots that it arrives in, which keeps small functions short enough to be inlined. */
    private void adoptArgument(IrNode step) {
        if (step instanceof IrNode.Set copy
                && !copy.variable.inCell
                && copy.child(0) instanceof IrNode.Input argument
                && argument.type.isPair()
                && argumentSlot(copy.variable) == 0) {
            int first = routine.binding(copy.variable).index * KINDS;
            slots[first + REFERENCE] = argument.slot;
            slots[first + LONG] = argument.slot + 1;
        }
    }

    /** The slot of the argument that the variable lives in, or 0. */
    int argumentSlot(Variable variable) {
        int slot = slots[routine.binding(variable).index * KINDS + REFERENCE];
        return slot < context ? slot : 0;
    }

    /** Fills the locals that the body takes for granted. */
    void initialise() {
        boolean usesGlobals = false;
        boolean usesFrame = routine.usesFrame;
        for (Binding binding : routine.bindings.values()) {
            usesGlobals |= binding.variable.isGlobal();
            usesFrame |= binding.variable.inCell && !binding.variable.isGlobal();
            if (!binding.variable.inCell
                    && binding.readAs.contains(Type.UNSET)
                    && argumentSlot(binding.variable) == 0) {
                code.op(ACONST_NULL, LCONST_0);
                storePair(binding);
            }
        }
        if (!routine.isPart()) {
            takeOwnContext();
            if (usesFrame) {
                makeFrame(routine.function);
            }
        }
        copyFromContext(RUN_OF_CONTEXT, run);
        if (usesGlobals) {
            copyFromContext(GLOBALS_OF_CONTEXT, globals);
        }
    }

    /** Mostly the caller's context is the same one, and keeping it spares each call a chain of dependent loads. */
    private void takeOwnContext() {
        Label same = new Label();
        pushOwnContext();
        code.load(context);
        code.visitJumpInsn(IF_ACMPEQ, same);
        pushOwnContext();
        code.visitVarInsn(ASTORE, context);
        code.visitLabel(same);
    }

    private void pushOwnContext() {
        code.load(Code.THIS_SLOT);
        code.get(CONTEXT_OF_FUNCTION);
    }

    private void makeFrame(Function function) {
        code.load(Code.THIS_SLOT);
        code.get(CAPTURES_OF_FUNCTION);
        if (function.frame.size() > function.captures.size()) {
            code.pushInt(function.frame.size());
            code.invoke(NEW_FRAME);
        }
        code.visitVarInsn(ASTORE, frame);
    }

    private void copyFromContext(RuntimeMember field, int slot) {
        code.load(context);
        code.get(field);
        code.visitVarInsn(ASTORE, slot);
    }

    int newIntSlot() {
        return nextFree++;
    }

    void pushFrame() {
        code.load(frame);
    }

    int positionInFrame(Variable variable) {
        return Objects.requireNonNull(routine.function.frame.get(variable));
    }

    void pushCell(Variable variable) {
        code.load(variable.isGlobal() ? globals : frame);
        code.pushInt(variable.isGlobal() ? variable.globalIndex : positionInFrame(variable));
        code.op(AALOAD);
    }

    void pushBitsInCell(Variable variable) {
        pushCell(variable);
        code.get(CELL_BITS);
    }

    /** Pushes the reference of a variable's pair, which is null if it is unbound. */
    void pushRawReference(Variable variable) {
        if (variable.inCell) {
            pushCell(variable);
            code.get(CELL_REFERENCE);
        } else {
            code.load(slot(routine.binding(variable), REFERENCE));
        }
    }

    /** Reads a variable whose value is in JVM locals. */
    void load(IrNode.Get node, StackForm form) {
        Binding binding = routine.binding(node.variable);
        if (form == StackForm.LONG && node.type.isPair()) {
            load(binding, Type.INT);
            return;
        }
        conversions.before(node.type, form);
        load(binding, node.type);
        if (node.known == Type.UNSET) {
            code.invoke(OR_EMPTY);
        }
        if (node.type.isPair()) {
            conversions.after(node.type, form, conversions.bitsIn(slot(binding, LONG)));
        } else {
            conversions.after(node.type, form);
        }
    }

    /** The form in which {@link #store} takes a value of this type. */
    static StackForm storedForm(Type type) {
        return switch (type) {
            case INT -> StackForm.LONG;
            case FLOAT -> StackForm.DOUBLE;
            case BOOL -> StackForm.TRUTH;
            case ANY, UNSET -> StackForm.PAIR;
            default -> StackForm.BOXED;
        };
    }

    /** Writes the value on the stack to every place from which the variable is read. */
    void store(IrNode.Access node, Type type) {
        Binding binding = routine.binding(node.variable);
        if (type.isPrimitive()) {
            storePrimitive(binding, type, node.known == type);
        } else if (node.variable.inCell) {
            if (!type.isPair()) {
                code.op(LCONST_0);
            }
            storeInCell(node.variable);
        } else if (type.isPair()) {
            storePair(binding);
        } else {
            storeReference(binding);
        }
    }

    private void storePrimitive(Binding binding, Type type, boolean cellHasThisType) {
        code.visitVarInsn(
                type == Type.INT ? LSTORE : type == Type.FLOAT ? DSTORE : ISTORE, slot(binding, kindOf(type)));
        if (binding.variable.inCell && cellHasThisType && type != Type.BOOL) {
            // The write that made the type known has set the tag, and has saved the cell for the open template tag.
            pushCell(binding.variable);
            load(binding, type);
            if (type == Type.FLOAT) {
                conversions.doubleToBits();
            }
            code.put(CELL_BITS);
        } else if (binding.variable.inCell) {
            pushPair(binding, type);
            storeInCell(binding.variable);
        } else if (type == Type.INT && binding.needsPair()) {
            code.push(Tag.INT);
            code.visitVarInsn(ASTORE, slot(binding, REFERENCE));
        } else if (type == Type.BOOL ? binding.needsReference() : binding.needsPair()) {
            pushPair(binding, type);
            storePair(binding);
        }
    }

    private void storeReference(Binding binding) {
        if (binding.needsPair()) {
            code.op(LCONST_0);
            storePair(binding);
        } else if (binding.needsReference()) {
            code.visitVarInsn(ASTORE, slot(binding, REFERENCE));
        } else {
            code.op(POP);
        }
    }

    private void storePair(Binding binding) {
        code.visitVarInsn(LSTORE, slot(binding, LONG));
        code.visitVarInsn(ASTORE, slot(binding, REFERENCE));
    }

    private void storeInCell(Variable variable) {
        pushCell(variable);
        if (variable.isGlobal()) {
            code.load(run);
            code.invoke(ASSIGN_GLOBAL);
        } else {
            code.invoke(STORE_IN_CELL);
        }
    }

    private void pushPair(Binding binding, Type type) {
        conversions.before(type, StackForm.PAIR);
        load(binding, type);
        conversions.after(type, StackForm.PAIR);
    }

    private void load(Binding binding, Type type) {
        int opcode = type == Type.INT ? LLOAD : type == Type.FLOAT ? DLOAD : type == Type.BOOL ? ILOAD : ALOAD;
        code.visitVarInsn(opcode, slot(binding, kindOf(type)));
    }

    private static int kindOf(Type type) {
        return type == Type.INT ? LONG : type == Type.FLOAT ? DOUBLE : type == Type.BOOL ? BOOLEAN : REFERENCE;
    }

    private int slot(Binding binding, int kind) {
        int at = binding.index * KINDS + kind;
        if (slots[at] == 0) {
            slots[at] = nextFree;
            nextFree += kind == LONG || kind == DOUBLE ? 2 : 1;
        }
        return slots[at];
    }
}
