package dev.bt.internal.lib.regex.emit;

import static dev.bt.internal.lib.regex.emit.MatchCode.AHEAD;
import static dev.bt.internal.lib.regex.emit.MatchCode.AT;
import static dev.bt.internal.lib.regex.emit.MatchCode.FIRST_COUNTER;
import static dev.bt.internal.lib.regex.emit.MatchCode.SCRATCH;
import static dev.bt.internal.lib.regex.emit.MatchCode.START;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IRETURN;

import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.steps.Step;
import dev.bt.internal.lib.regex.steps.Step.Accept;
import dev.bt.internal.lib.regex.steps.Step.CountRound;
import dev.bt.internal.lib.regex.steps.Step.Fork;
import dev.bt.internal.lib.regex.steps.Step.JumpTable;
import dev.bt.internal.lib.regex.steps.Step.Peek;
import dev.bt.internal.lib.regex.steps.Step.SaveBound;
import dev.bt.internal.lib.regex.steps.Step.StartCount;
import dev.bt.internal.lib.regex.steps.Step.TakeOne;
import dev.bt.internal.lib.regex.steps.Step.TakeText;
import dev.bt.internal.lib.regex.steps.StepGraph;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes each step as a block of {@link CompiledPattern#attempt}, where it can right after the one that leads to it. */
final class StepWriter {
    /** The code of a step, or the part after its test if the character ahead is known to fit. */
    private static final class StepBlock {
        final Step step;
        final boolean isTested;
        final Label label = new Label();
        boolean isWritten;

        StepBlock(Step step, boolean isTested) {
            this.step = step;
            this.isTested = isTested;
        }
    }

    private final StepGraph graph;
    private final MatchCode code;
    private final MethodVisitor method;
    private final Map<Integer, StepBlock> blocks = new HashMap<>();
    private final Deque<StepBlock> wanted = new ArrayDeque<>();
    private final SortedMap<Integer, Label> returns = new TreeMap<>();
    private final Label failure = new Label();

    StepWriter(StepGraph graph, MatchCode code) {
        this.graph = graph;
        this.code = code;
        this.method = code.method;
    }

    void write() {
        code.begin(graph.counters());
        wanted.push(block(graph.start(), false));
        while (!wanted.isEmpty()) {
            StepBlock block = wanted.pop();
            while (block != null && !block.isWritten) {
                block.isWritten = true;
                method.visitLabel(block.label);
                block = writeStep(block.step, block.isTested);
                if (block != null && block.isWritten) {
                    method.visitJumpInsn(GOTO, block.label);
                }
            }
        }
        writeFailure();
    }

    private StepBlock block(Step step, boolean isTested) {
        return blocks.computeIfAbsent(isTested ? ~step.id : step.id, key -> new StepBlock(step, isTested));
    }

    private Label labelOf(Step step) {
        StepBlock block = block(step, false);
        wanted.push(block);
        return block.label;
    }

    /** Gives the block that the code runs on into, if any. */
    private @Nullable StepBlock writeStep(Step step, boolean isTested) {
        if (step instanceof Accept) {
            code.load(AT);
            method.visitInsn(IRETURN);
            return null;
        } else if (step instanceof Fork fork) {
            writeFork(fork);
            return block(step.next, step.next instanceof TakeOne);
        } else if (step instanceof TakeOne && !isTested) {
            code.require(AHEAD, step.first, failure);
            return block(step, true);
        } else if (step instanceof TakeOne) {
            code.passOne(step.first);
        } else if (step instanceof TakeText plain) {
            code.passText(plain.text, failure);
        } else if (step instanceof Peek peek) {
            if (peek.behind) {
                code.readBehind();
            }
            code.require(peek.behind ? SCRATCH : AHEAD, peek.allowed, failure);
        } else if (step instanceof SaveBound save) {
            callTrail("saveBound", save.slot);
        } else if (step instanceof JumpTable table) {
            writeTable(table);
            return null;
        } else if (step instanceof StartCount start) {
            code.set(FIRST_COUNTER + start.counter, 0);
        } else if (step instanceof CountRound loop) {
            return block(writeRoundEnd(loop), false);
        }
        return block(step.next, false);
    }

    private void callTrail(String name, int argument) {
        code.loadTrail();
        code.push(argument);
        code.load(AT);
        code.callTrail(name, "(II)V");
    }

    private void writeFork(Fork fork) {
        if (fork.loops) {
            code.countRound();
        }
        if (fork.loops && fork.next instanceof TakeOne round && round.next.id == fork.id) {
            writeRuns(fork);
        }
        code.require(AHEAD, fork.next.first, labelOf(fork.fallback));
        if (fork.behind != null) {
            code.readBehind();
            code.require(SCRATCH, fork.behind, labelOf(fork.fallback));
        }
        if (!fork.mayReturn) {
            return;
        }
        Label settled = new Label();
        code.require(AHEAD, fork.fallback.first, settled);
        if (fork.fallback.cannotFail) {
            code.loadTrail();
            code.callTrail("forgetForks", "()V");
        }
        for (int counter = 0; counter < fork.counters; counter++) {
            code.loadTrail();
            code.load(FIRST_COUNTER + counter);
            code.callTrail("pushCount", "(I)V");
        }
        callTrail("pushFork", fork.id);
        returns.put(fork.id, fork.counters == 0 ? labelOf(fork.fallback) : new Label());
        method.visitLabel(settled);
    }

    /** A greedy loop over one class passes most characters in runs, which leaves the trail as single rounds would. */
    private void writeRuns(Fork fork) {
        CodePointSet repeated = fork.next.first;
        CodePointSet contested = fork.mayReturn ? repeated.intersection(fork.fallback.first) : CodePointSet.NONE;
        CodePointSet settled = MatchCode.partForRuns(repeated.minus(contested));
        contested = MatchCode.partForRuns(contested);
        if (!settled.isEmpty()) {
            Label after = new Label();
            code.findRunEnd(settled, after);
            code.passRun();
            method.visitLabel(after);
        }
        if (!contested.isEmpty() && !contested.isSingle() && fork.counters == 0) {
            Label after = new Label();
            code.findRunEnd(contested, after);
            code.loadTrail();
            code.push(fork.id);
            code.load(AT);
            code.load(SCRATCH);
            code.callTrail("pushForks", "(III)V");
            code.passRun();
            method.visitJumpInsn(GOTO, labelOf(fork));
            method.visitLabel(after);
        }
    }

    private void writeTable(JumpTable table) {
        // Most characters fit no option, and go to the last. Those outside ASCII try them all.
        Step usual = table.targets[0];
        SortedMap<Integer, Label> cases = new TreeMap<>();
        for (int c = 0; c < table.targets.length; c++) {
            if (table.targets[c].id != usual.id) {
                cases.put(c, labelOf(table.targets[c]));
            }
        }
        code.jumpIf(AHEAD, IF_ICMPLT, 0, labelOf(table.next));
        code.jumpIf(AHEAD, IF_ICMPGE, table.targets.length, labelOf(table.next));
        writeSwitch(AHEAD, cases, labelOf(usual));
    }

    private Step writeRoundEnd(CountRound loop) {
        int counter = FIRST_COUNTER + loop.counter;
        code.countRound();
        method.visitIincInsn(counter, 1);
        code.jumpIf(counter, IF_ICMPLT, loop.least, labelOf(loop.next));
        if (loop.least == loop.most) {
            return loop.exit;
        }
        if (loop.most != Repeat.UNBOUNDED) {
            code.jumpIf(counter, IF_ICMPEQ, loop.most, labelOf(loop.exit));
        }
        return loop.optional;
    }

    private void writeFailure() {
        Label noMatch = new Label();
        method.visitLabel(failure);
        code.loadTrail();
        code.load(AT);
        code.load(START);
        code.callTrail("backtrack", "(II)I");
        code.store(SCRATCH);
        if (!returns.isEmpty()) {
            code.jumpIf(SCRATCH, IF_ICMPLT, 0, noMatch);
            code.loadTrail();
            code.callTrail("isOverAllowance", "()Z");
            method.visitJumpInsn(IFNE, noMatch);
            code.loadTrail();
            code.callTrail("resumeAt", "()I");
            code.store(AT);
            code.readAhead();
            writeSwitch(SCRATCH, returns, noMatch);
            returns.forEach((id, label) -> writeReturn((Fork) graph.steps().get(id), label));
        }
        method.visitLabel(noMatch);
        code.push(-1);
        method.visitInsn(IRETURN);
    }

    private void writeReturn(Fork fork, Label label) {
        if (fork.counters > 0) {
            method.visitLabel(label);
            for (int counter = fork.counters - 1; counter >= 0; counter--) {
                code.loadTrail();
                code.callTrail("popCount", "()I");
                code.store(FIRST_COUNTER + counter);
            }
            method.visitJumpInsn(GOTO, labelOf(fork.fallback));
        }
    }

    private void writeSwitch(int local, SortedMap<Integer, Label> cases, Label otherwise) {
        code.load(local);
        int[] keys = new int[cases.size()];
        int count = 0;
        for (int key : cases.keySet()) {
            keys[count++] = key;
        }
        method.visitLookupSwitchInsn(otherwise, keys, cases.values().toArray(new Label[0]));
    }
}
