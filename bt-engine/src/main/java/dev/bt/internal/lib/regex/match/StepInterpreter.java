package dev.bt.internal.lib.regex.match;

import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.sets.Neighbours;
import dev.bt.internal.lib.regex.steps.Step;
import dev.bt.internal.lib.regex.steps.Step.CountRound;
import dev.bt.internal.lib.regex.steps.Step.EndCount;
import dev.bt.internal.lib.regex.steps.Step.Fork;
import dev.bt.internal.lib.regex.steps.Step.JumpTable;
import dev.bt.internal.lib.regex.steps.Step.Peek;
import dev.bt.internal.lib.regex.steps.Step.SaveBound;
import dev.bt.internal.lib.regex.steps.Step.StartCount;
import dev.bt.internal.lib.regex.steps.Step.TakeOne;
import dev.bt.internal.lib.regex.steps.Step.TakeText;
import dev.bt.internal.lib.regex.steps.StepGraph;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Follows the steps of a pattern in one text. Once the trail is over its allowance, it never takes a step twice at one
 * position and in the same round of each counted loop. That makes all its attempts together linear in the text.
 */
public final class StepInterpreter {
    private final StepGraph graph;
    private final String text;
    private final Trail trail;
    private @Nullable Visits visits;
    private @Nullable LoopCounts counts;
    private int stepsTaken;
    private int lastMatchEnd = -1;

    /** The state of the current attempt. */
    private int at;

    private int round;

    public StepInterpreter(StepGraph graph, String text, Trail trail) {
        this.graph = graph;
        this.text = text;
        this.trail = trail;
    }

    /** The end of the match that begins at an offset, or -1. No attempt may begin before the last one did, or ended. */
    public int attempt(int start) {
        at = start;
        round = 0;
        Step step = graph.start();
        while (!(step instanceof Step.Accept)) {
            Budget.poll(stepsTaken++);
            Step next = step.isJoin && trail.isOverAllowance() && !isFirstVisit(step, start) ? null : take(step);
            if (next == null) {
                int fork = trail.backtrack(at, start);
                if (fork == Trail.NO_FORK) {
                    return -1;
                }
                next = resume((Fork) graph.steps().get(fork));
            }
            step = next;
        }
        lastMatchEnd = at;
        return at;
    }

    /** The step to take next, or null if this one fails. */
    private @Nullable Step take(Step step) {
        int ahead = Neighbours.ahead(text, at);
        if (step instanceof Fork fork) {
            return choose(fork, ahead);
        } else if (step instanceof TakeOne) {
            return step.first.contains(ahead) ? pass(Character.charCount(ahead), step) : null;
        } else if (step instanceof TakeText plain) {
            return text.startsWith(plain.text, at) ? pass(plain.text.length(), step) : null;
        } else if (step instanceof Peek peek) {
            return peek.allowed.contains(peek.behind ? Neighbours.behind(text, at) : ahead) ? step.next : null;
        } else if (step instanceof JumpTable table) {
            return CodePointSet.ASCII.contains(ahead) ? table.targets[ahead] : step.next;
        } else if (step instanceof CountRound count) {
            return endRound(count);
        } else if (step instanceof SaveBound save) {
            trail.saveBound(save.slot, at);
        } else if (step instanceof StartCount) {
            round = counts().enter(round);
        } else if (step instanceof EndCount) {
            round = counts().leave(round);
        }
        return step.next;
    }

    private Step pass(int length, Step step) {
        at += length;
        return step.next;
    }

    private Step choose(Fork fork, int ahead) {
        if (!fork.next.first.contains(ahead)
                || (fork.behind != null && !fork.behind.contains(Neighbours.behind(text, at)))) {
            return fork.fallback;
        }
        if (fork.mayReturn && fork.fallback.first.contains(ahead)) {
            if (fork.fallback.cannotFail) {
                trail.forgetForks();
            }
            if (fork.counters > 0) {
                trail.pushCount(round);
            }
            trail.pushFork(fork.id, at);
        }
        return fork.next;
    }

    private Step resume(Fork fork) {
        at = trail.resumeAt();
        round = fork.counters > 0 ? trail.popCount() : 0;
        return fork.fallback;
    }

    private Step endRound(CountRound loop) {
        int done = counts().done(round) + 1;
        if (done == loop.most) {
            return loop.exit;
        }
        if (done < loop.least || loop.most != Repeat.UNBOUNDED) {
            round = counts().advance(round);
        }
        return done < loop.least ? loop.next : loop.optional;
    }

    private boolean isFirstVisit(Step step, int start) {
        if (visits == null) {
            visits = new Visits();
        }
        // A visit means a failure, except on the way to a match. Of that way, later attempts see only its end.
        long state = ((long) round * graph.steps().size() + step.id) * 2 + (at == lastMatchEnd ? 1 : 0);
        if (state >= Visits.MOST_STATES) {
            throw Fault.limit("The nested counts of a regex are too large to match");
        }
        return visits.add(state, at, start);
    }

    private LoopCounts counts() {
        if (counts == null) {
            counts = new LoopCounts();
        }
        return counts;
    }
}
