package dev.bt.compile.emit;

import static dev.bt.compile.jvm.Names.OBJECT_TYPE;
import static dev.bt.compile.jvm.Names.PAIR;
import static dev.bt.compile.jvm.Names.RUN;
import static dev.bt.compile.jvm.Names.TAG;
import static dev.bt.compile.jvm.Names.VALUES;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.bt.compile.ir.Form;
import dev.bt.compile.ir.Type;
import dev.bt.compile.jvm.Code;
import dev.bt.runtime.Tag;
import org.objectweb.asm.Label;

/** Turns a value as its type holds it into the form that its consumer wants. */
final class Conversions {
    /** In place of a slot: the bits of a pair are in the run. */
    static final int BITS_IN_RUN = -1;

    private final Code code;
    private final int runSlot;

    Conversions(Code code, int runSlot) {
        this.code = code;
        this.runSlot = runSlot;
    }

    /** Pushes what must lie under the value. */
    void before(Type type, Form form) {
        if (type == Type.INT || type == Type.FLOAT) {
            if (form == Form.PAIR || form == Form.PROBED || form == Form.TRUTH) {
                code.pushEnum(type == Type.INT ? Tag.INT : Tag.FLOAT);
            } else if (form == Form.RESULT) {
                code.load(runSlot);
            }
        }
    }

    /** Converts the value on the stack; of a pair that is the reference, with its bits in {@code bitsSlot}. */
    void after(Type type, Form form, int bitsSlot) {
        if (form == Form.VOID) {
            code.op(type == Type.INT || type == Type.FLOAT ? POP2 : POP);
        } else if (type == Type.INT || type == Type.FLOAT) {
            convertNumber(type == Type.INT, form);
        } else if (type.isPair()) {
            convertPair(form, bitsSlot);
        } else if (form == Form.TRUTH) {
            if (type != Type.BOOL) {
                code.invokeStatic(VALUES, "isTruthy", "(" + OBJECT_TYPE + ")Z");
            }
        } else {
            if (type == Type.BOOL) {
                code.boxPrimitive(Boolean.class, "Z");
            }
            if (form == Form.PAIR || form == Form.PROBED) {
                code.op(LCONST_0);
            }
        }
    }

    /** Turns the double on the stack into the bits of a pair. */
    void doubleToBits() {
        code.invokeStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
    }

    private void convertNumber(boolean isInt, Form form) {
        String primitive = isInt ? "J" : "D";
        switch (form) {
            case BOXED -> code.boxPrimitive(isInt ? Long.class : Double.class, primitive);
            case RESULT -> code.invokeVirtual(RUN, isInt ? "ofInt" : "ofFloat", "(" + primitive + ")" + OBJECT_TYPE);
            case LONG, DOUBLE -> {
                if (isInt && form == Form.DOUBLE) {
                    code.op(L2D);
                }
            }
            default -> {
                if (!isInt) {
                    doubleToBits();
                }
                if (form == Form.TRUTH) {
                    testPair();
                }
            }
        }
    }

    private void convertPair(Form form, int bitsSlot) {
        switch (form) {
            case BOXED -> {
                // Testing here and not in a helper gives this spot a profile of the value's class.
                Label done = new Label();
                code.op(DUP);
                code.visitTypeInsn(INSTANCEOF, TAG);
                code.visitJumpInsn(IFEQ, done);
                pushBits(bitsSlot);
                code.boxPair();
                code.visitLabel(done);
            }
            case RESULT -> {
                if (bitsSlot != BITS_IN_RUN) {
                    code.load(runSlot);
                    pushBits(bitsSlot);
                    code.visitFieldInsn(PUTFIELD, RUN, "bits", "J");
                }
            }
            case LONG -> {
                code.op(POP);
                pushBits(bitsSlot);
            }
            default -> {
                if (form == Form.PROBED) {
                    probe();
                }
                pushBits(bitsSlot);
                if (form == Form.TRUTH) {
                    testPair();
                }
            }
        }
    }

    /**
     * Branches on the tag and does nothing either way. HotSpot leaves out the ways that were never taken, so after a
     * spot that has only seen Ints the tag is a constant, and the helper that follows shrinks to its Int case.
     */
    private void probe() {
        Label done = new Label();
        for (Tag tag : Tag.values()) {
            code.op(DUP);
            code.pushEnum(tag);
            code.visitJumpInsn(IF_ACMPEQ, done);
        }
        code.op(NOP);
        code.visitLabel(done);
    }

    private void testPair() {
        code.invokeStatic(VALUES, "isTruthy", "(" + PAIR + ")Z");
    }

    private void pushBits(int bitsSlot) {
        if (bitsSlot == BITS_IN_RUN) {
            code.load(runSlot);
            code.getField(RUN, "bits", "J");
        } else {
            code.visitVarInsn(LLOAD, bitsSlot);
        }
    }
}
