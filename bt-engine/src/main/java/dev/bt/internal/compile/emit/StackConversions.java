package dev.bt.internal.compile.emit;

import static dev.bt.internal.compile.jvm.RuntimeMember.BITS_OF_FLOAT;
import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_BOOL;
import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_FLOAT;
import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_INT;
import static dev.bt.internal.compile.jvm.RuntimeMember.BOX_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.GIVE_FLOAT;
import static dev.bt.internal.compile.jvm.RuntimeMember.GIVE_INT;
import static dev.bt.internal.compile.jvm.RuntimeMember.RESULT_BITS;
import static dev.bt.internal.compile.jvm.RuntimeMember.TRUTH_OF_PAIR;
import static dev.bt.internal.compile.jvm.RuntimeMember.TRUTH_OF_VALUE;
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

import dev.bt.internal.compile.ir.StackForm;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.compile.jvm.JvmNames;
import dev.bt.internal.value.Tag;
import org.objectweb.asm.Label;

/** Turns a value as its type holds it into the form that its consumer wants. */
final class StackConversions {
    /** Pushes the bits of the pair whose reference is on the stack. */
    interface Bits {
        void push();
    }

    private final Code code;
    private final int runSlot;
    private final boolean mayJump;
    private final Bits bitsInRun;

    StackConversions(Code code, int runSlot, boolean mayJump) {
        this.code = code;
        this.runSlot = runSlot;
        this.mayJump = mayJump;
        this.bitsInRun = () -> {
            code.load(runSlot);
            code.get(RESULT_BITS);
        };
    }

    Bits bitsIn(int slot) {
        return () -> code.visitVarInsn(LLOAD, slot);
    }

    /** Pushes what must lie under the value. */
    void before(Type type, StackForm form) {
        if (type == Type.INT || type == Type.FLOAT) {
            if (form == StackForm.PAIR
                    || form == StackForm.PROBED
                    || form == StackForm.TRUTH
                    || form == StackForm.REFERENCE) {
                code.push(type == Type.INT ? Tag.INT : Tag.FLOAT);
            } else if (form == StackForm.RESULT) {
                code.load(runSlot);
            }
        }
    }

    /** Converts the value on the stack; of a pair that is the reference, with its bits in the run. */
    void after(Type type, StackForm form) {
        after(type, form, bitsInRun);
    }

    void after(Type type, StackForm form, Bits bits) {
        if (form == StackForm.VOID) {
            code.op(type == Type.INT || type == Type.FLOAT ? POP2 : POP);
        } else if (type == Type.INT || type == Type.FLOAT) {
            convertNumber(type == Type.INT, form);
        } else if (type.isPair()) {
            convertPair(form, bits);
        } else if (form == StackForm.LONG) {
            // An index that is no number: the shortcut that wants it as an Int is never taken.
            code.op(POP, LCONST_0);
        } else if (form == StackForm.TRUTH) {
            if (type != Type.BOOL) {
                code.invoke(TRUTH_OF_VALUE);
            }
        } else {
            if (type == Type.BOOL) {
                code.invoke(BOX_BOOL);
            }
            if (form == StackForm.PAIR || form == StackForm.PROBED) {
                code.op(LCONST_0);
            }
        }
    }

    /** Jumps if the reference on the stack is a tag, and leaves it there. It serves as a {@link #probe} too. */
    void jumpIfNumber(Label target) {
        for (Tag tag : Tag.values()) {
            code.op(DUP);
            code.push(tag);
            code.visitJumpInsn(IF_ACMPEQ, target);
        }
    }

    /** Turns the double on the stack into the bits of a pair. */
    void doubleToBits() {
        code.invoke(BITS_OF_FLOAT);
    }

    private void convertNumber(boolean isInt, StackForm form) {
        switch (form) {
            case BOXED -> code.invoke(isInt ? BOX_INT : BOX_FLOAT);
            case RESULT -> code.invoke(isInt ? GIVE_INT : GIVE_FLOAT);
            case REFERENCE -> code.op(POP2);
            case LONG, DOUBLE -> {
                if (isInt && form == StackForm.DOUBLE) {
                    code.op(L2D);
                } else if (!isInt && form == StackForm.LONG) {
                    doubleToBits();
                }
            }
            default -> {
                if (!isInt) {
                    doubleToBits();
                }
                if (form == StackForm.TRUTH) {
                    testPair();
                }
            }
        }
    }

    private void convertPair(StackForm form, Bits bits) {
        switch (form) {
            case BOXED -> box(bits);
            case RESULT -> {
                if (bits != bitsInRun) {
                    code.load(runSlot);
                    bits.push();
                    code.put(RESULT_BITS);
                }
            }
            case REFERENCE -> {}
            case LONG -> {
                code.op(POP);
                bits.push();
            }
            default -> {
                if (form == StackForm.PROBED) {
                    probe();
                }
                bits.push();
                if (form == StackForm.TRUTH) {
                    testPair();
                }
            }
        }
    }

    private void box(Bits bits) {
        Label done = new Label();
        if (mayJump) {
            // Testing here and not in a helper gives this spot a profile of the value's class.
            code.op(DUP);
            code.visitTypeInsn(INSTANCEOF, JvmNames.of(Tag.class));
            code.visitJumpInsn(IFEQ, done);
        }
        bits.push();
        code.invoke(BOX_PAIR);
        code.visitLabel(done);
    }

    /**
     * Branches on the tag and does nothing either way. HotSpot leaves out the ways that were never taken, so after a
     * spot that has only seen Ints the tag is a constant, and the helper that follows shrinks to its Int case.
     */
    private void probe() {
        Label done = new Label();
        jumpIfNumber(done);
        code.op(NOP);
        code.visitLabel(done);
    }

    private void testPair() {
        code.invoke(TRUTH_OF_PAIR);
    }
}
