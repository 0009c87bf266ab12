package dev.bt.internal.compile.emit;

import static dev.bt.internal.compile.jvm.RuntimeMember.IS_PLAIN_VALUE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.POP;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.StackForm;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.jvm.Code;
import org.objectweb.asm.Label;

/** Writes the attempt at a shortcut, and the branch to its fallback. */
final class Attempts {
    private final BodyEmitter body;
    private final Code code;
    private final StackConversions conversions;

    Attempts(BodyEmitter body, Code code, StackConversions conversions) {
        this.body = body;
        this.code = code;
        this.conversions = conversions;
    }

    void attempt(IrNode.Shortcut node, StackForm form) {
        if (node.type.isPrimitive()) {
            // The types have picked a way that needs no shortcut.
            body.emit(node.fallback(), form);
        } else if (node.type == Type.REF && !node.mayBeNumber()) {
            attemptReference(node);
            body.give(node, form);
        } else {
            attemptPair(node, form);
        }
    }

    private void attemptReference(IrNode.Shortcut node) {
        Label end = new Label();
        body.emit(node.child(0), StackForm.REFERENCE);
        code.op(DUP);
        code.visitJumpInsn(IFNONNULL, end);
        code.op(POP);
        body.emit(node.fallback(), StackForm.REFERENCE);
        code.visitLabel(end);
    }

    private void attemptPair(IrNode.Shortcut node, StackForm form) {
        Label failed = new Label();
        Label end = new Label();
        StackForm unprobed = form == StackForm.PROBED ? StackForm.PAIR : form;
        StackConversions.Bits bits = () -> body.emit(node.child(1), StackForm.LONG);
        body.emit(node.child(0), StackForm.REFERENCE);
        if (node.mayBeNumber() && node.mayBeOther) {
            Label number = new Label();
            conversions.jumpIfNumber(number);
            jumpUnlessUsable(node, failed);
            conversions.after(Type.REF, form);
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(number);
            conversions.after(Type.ANY, unprobed, bits);
        } else {
            jumpUnlessUsable(node, failed);
            conversions.after(node.mayBeNumber() ? Type.ANY : Type.REF, form, bits);
        }
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(failed);
        code.op(POP);
        body.emit(node.fallback(), unprobed);
        code.visitLabel(end);
    }

    private void jumpUnlessUsable(IrNode.Shortcut node, Label failed) {
        code.op(DUP);
        if (node.isMember) {
            code.invoke(IS_PLAIN_VALUE);
        }
        code.visitJumpInsn(node.isMember ? IFEQ : IFNULL, failed);
    }
}
