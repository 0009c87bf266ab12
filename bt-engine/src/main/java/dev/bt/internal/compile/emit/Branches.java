package dev.bt.internal.compile.emit;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.StackForm;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.value.Tag;
import org.objectweb.asm.Label;

/** Writes conditions as jumps. */
final class Branches {
    private final BodyEmitter body;
    private final Code code;

    Branches(BodyEmitter body, Code code) {
        this.body = body;
        this.code = code;
    }

    /** Jumps to {@code target} if the truthiness of the condition is {@code when}, without making a Bool of it. */
    void branch(IrNode condition, boolean when, Label target) {
        if (condition instanceof IrNode.Apply apply && apply.op == Op.NOT) {
            branch(apply.child(0), !when, target);
        } else if (condition instanceof IrNode.Const constant && constant.value instanceof Boolean flag) {
            if (flag == when) {
                code.visitJumpInsn(GOTO, target);
            }
        } else if (condition instanceof IrNode.HasType test) {
            body.emit(test.child(0), StackForm.REFERENCE);
            code.push(test.tested == Type.INT ? Tag.INT : Tag.FLOAT);
            code.visitJumpInsn(when ? IF_ACMPEQ : IF_ACMPNE, target);
        } else if (condition instanceof IrNode.If choice && !choice.hasControl) {
            branchOnChoice(choice, when, target);
        } else if (condition instanceof IrNode.Seq steps && !steps.hasControl) {
            body.emitAllButLast(steps);
            branch(steps.child(steps.children.size() - 1), when, target);
        } else {
            body.emit(condition, StackForm.TRUTH);
            code.visitJumpInsn(when ? IFNE : IFEQ, target);
        }
    }

    private void branchOnChoice(IrNode.If choice, boolean when, Label target) {
        Label end = new Label();
        if (choice.child(2) instanceof IrNode.Const constant && constant.value instanceof Boolean flag) {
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
}
