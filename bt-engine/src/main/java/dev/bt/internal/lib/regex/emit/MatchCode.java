package dev.bt.internal.lib.regex.emit;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;

import dev.bt.internal.lib.regex.match.Trail;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.sets.Neighbours;
import dev.bt.spi.value.Budget;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The locals of {@link CompiledPattern#attempt}, and the small pieces of code that its steps are made of. */
final class MatchCode {
    private static final int TRAIL = 1;
    private static final int TEXT = 2;
    static final int START = 3;
    static final int AT = 4;

    /** Always the code point at {@link #AT}, so that the tests of several steps read it once. */
    static final int AHEAD = 5;

    static final int SCRATCH = 6;
    private static final int ROUNDS_LEFT = 7;
    static final int FIRST_COUNTER = 8;

    private static final int ROUNDS_BETWEEN_POLLS = 1 << 14;

    final MethodVisitor method;
    private final PatternClass owner;
    private final Map<CodePointSet, boolean[]> tables = new HashMap<>();

    MatchCode(MethodVisitor method, PatternClass owner) {
        this.method = method;
        this.owner = owner;
    }

    void begin(int counters) {
        for (int counter = 0; counter < counters; counter++) {
            set(FIRST_COUNTER + counter, 0);
        }
        set(ROUNDS_LEFT, ROUNDS_BETWEEN_POLLS);
        load(START);
        store(AT);
        readAhead();
    }

    void load(int local) {
        method.visitVarInsn(ILOAD, local);
    }

    void store(int local) {
        method.visitVarInsn(ISTORE, local);
    }

    void push(int value) {
        if (value == (byte) value) {
            method.visitIntInsn(BIPUSH, value);
        } else {
            method.visitLdcInsn(value);
        }
    }

    void set(int local, int value) {
        push(value);
        store(local);
    }

    void jumpIf(int local, int comparison, int value, Label target) {
        load(local);
        push(value);
        method.visitJumpInsn(comparison, target);
    }

    void loadTrail() {
        method.visitVarInsn(ALOAD, TRAIL);
    }

    void callTrail(String name, String descriptor) {
        method.visitMethodInsn(INVOKEVIRTUAL, Type.getInternalName(Trail.class), name, descriptor, false);
    }

    void readAhead() {
        read("ahead", AHEAD);
    }

    void readBehind() {
        read("behind", SCRATCH);
    }

    private void read(String side, int local) {
        method.visitVarInsn(ALOAD, TEXT);
        load(AT);
        method.visitMethodInsn(
                INVOKESTATIC, Type.getInternalName(Neighbours.class), side, "(Ljava/lang/String;I)I", false);
        store(local);
    }

    /** Moves past the character ahead, which is a member of the set. */
    void passOne(CodePointSet set) {
        if (set.greatest() > Character.MAX_VALUE) {
            Label single = new Label();
            jumpIf(AHEAD, IF_ICMPLE, Character.MAX_VALUE, single);
            method.visitIincInsn(AT, 1);
            method.visitLabel(single);
        }
        method.visitIincInsn(AT, 1);
        readAhead();
    }

    /** The members that a table can tell: those in ASCII, and the common others if all of them are members. */
    static CodePointSet partForRuns(CodePointSet set) {
        CodePointSet ascii = set.intersection(CodePointSet.ASCII);
        return set.containsAll(CodePointSet.COMMON_OTHERS) ? ascii.union(CodePointSet.COMMON_OTHERS) : ascii;
    }

    /** Jumps unless the character ahead is in such a part. Otherwise {@link #SCRATCH} is where their run ends. */
    void findRunEnd(CodePointSet part, Label otherwise) {
        require(AHEAD, part, otherwise);
        method.visitVarInsn(ALOAD, TEXT);
        load(AT);
        loadTable(part);
        method.visitMethodInsn(
                INVOKESTATIC, Type.getInternalName(MatchCode.class), "runEnd", "(Ljava/lang/String;I[Z)I", false);
        store(SCRATCH);
    }

    /** Compiled patterns call this. It stops after so many characters that the deadline is due. */
    static int runEnd(String text, int start, boolean[] table) {
        int stop = Math.min(text.length(), start + ROUNDS_BETWEEN_POLLS);
        int at = start + 1;
        while (at < stop) {
            char c = text.charAt(at);
            if (c >= Character.MIN_SURROGATE || !table[Math.min(c, CodePointSet.ASCII_END) - CodePointSet.EDGE]) {
                break;
            }
            at++;
        }
        return at;
    }

    /** Moves to the end of that run, and counts its characters as rounds. */
    void passRun() {
        load(ROUNDS_LEFT);
        load(AT);
        method.visitInsn(IADD);
        load(SCRATCH);
        method.visitInsn(ISUB);
        store(ROUNDS_LEFT);
        load(SCRATCH);
        store(AT);
        readAhead();
    }

    void passText(String text, Label otherwise) {
        method.visitVarInsn(ALOAD, TEXT);
        method.visitLdcInsn(text);
        load(AT);
        method.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "startsWith", "(Ljava/lang/String;I)Z", false);
        method.visitJumpInsn(IFEQ, otherwise);
        method.visitIincInsn(AT, text.length());
        readAhead();
    }

    /** Jumps unless a local holds a member of the set. */
    void require(int local, CodePointSet set, Label otherwise) {
        if (set.isSingle()) {
            jumpIf(local, IF_ICMPNE, set.first(0), otherwise);
        } else if (set.isAscii()) {
            jumpIf(local, IF_ICMPGE, CodePointSet.ASCII_END, otherwise);
            requireInTable(local, set, otherwise);
        } else if (!set.equals(CodePointSet.ANYTHING)) {
            Label ascii = new Label();
            Label member = new Label();
            jumpIf(local, IF_ICMPLT, CodePointSet.ASCII_END, ascii);
            owner.loadConstant(method, set);
            load(local);
            method.visitMethodInsn(INVOKEVIRTUAL, Type.getInternalName(CodePointSet.class), "contains", "(I)Z", false);
            method.visitJumpInsn(IFEQ, otherwise);
            method.visitJumpInsn(GOTO, member);
            method.visitLabel(ascii);
            requireInTable(local, set, otherwise);
            method.visitLabel(member);
        }
    }

    private void requireInTable(int local, CodePointSet set, Label otherwise) {
        loadTable(set);
        load(local);
        push(-CodePointSet.EDGE);
        method.visitInsn(IADD);
        method.visitInsn(BALOAD);
        method.visitJumpInsn(IFEQ, otherwise);
    }

    private void loadTable(CodePointSet set) {
        owner.loadConstant(method, tables.computeIfAbsent(set, MatchCode::tableOf));
    }

    /** For the edge, each ASCII character and the first other one, whether it is a member. */
    private static boolean[] tableOf(CodePointSet set) {
        boolean[] table = new boolean[CodePointSet.ASCII_END + 1 - CodePointSet.EDGE];
        for (int i = 0; i < table.length; i++) {
            table[i] = set.contains(i + CodePointSet.EDGE);
        }
        return table;
    }

    /** Checks the deadline in one of many rounds. The test is here, so that each loop has a profile of its own. */
    void countRound() {
        Label done = new Label();
        method.visitIincInsn(ROUNDS_LEFT, -1);
        load(ROUNDS_LEFT);
        method.visitJumpInsn(IFGE, done);
        method.visitMethodInsn(INVOKESTATIC, Type.getInternalName(Budget.class), "poll", "()V", true);
        set(ROUNDS_LEFT, ROUNDS_BETWEEN_POLLS);
        method.visitLabel(done);
    }
}
