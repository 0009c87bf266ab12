package dev.bt.internal.lib.regex.steps;

import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Boundary;
import dev.bt.internal.lib.regex.parse.PatternNode.Capture;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.parse.PatternNode.Choice;
import dev.bt.internal.lib.regex.parse.PatternNode.Look;
import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.steps.Step.Accept;
import dev.bt.internal.lib.regex.steps.Step.CountRound;
import dev.bt.internal.lib.regex.steps.Step.EndCount;
import dev.bt.internal.lib.regex.steps.Step.Fork;
import dev.bt.internal.lib.regex.steps.Step.JumpTable;
import dev.bt.internal.lib.regex.steps.Step.Peek;
import dev.bt.internal.lib.regex.steps.Step.SaveBound;
import dev.bt.internal.lib.regex.steps.Step.StartCount;
import dev.bt.internal.lib.regex.steps.Step.TakeOne;
import dev.bt.internal.lib.regex.steps.Step.TakeText;
import dev.bt.spi.value.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Makes steps from the end of a pattern to its start, so that each knows what may follow it. */
final class GraphBuilder {
    private static final int SHORTEST_TEXT = 3;

    /** A step must stay a small piece of work, as the deadline is checked only between steps. */
    private static final int LONGEST_TEXT = 32;

    private static final int OPTIONS_FOR_A_TABLE = 4;

    /** Merging options nests them deeper, which takes stack here. */
    private static final int DEEPEST_MERGE = 32;

    private final List<Step> steps = new ArrayList<>();

    /** So that all the {@code \b} of a pattern share one large set. */
    private final IdentityHashMap<CodePointSet, CodePointSet> complements = new IdentityHashMap<>();

    private int choices;
    private int counters;
    private int mostCounters;
    private boolean hasEmptyLoop;

    StepGraph graphOf(PatternNode root) {
        Step start = build(root, add(new Accept()));
        return new StepGraph(start, steps, mostCounters, hasEmptyLoop);
    }

    private <S extends Step> S add(S step) {
        step.id = steps.size();
        steps.add(step);
        Budget.poll(step.id);
        return step;
    }

    private Step build(PatternNode node, Step next) {
        if (node instanceof Chars chars) {
            return add(new TakeOne(chars.set(), next));
        } else if (node instanceof Look look) {
            return add(new Peek(look.behind(), allowedBy(look), next));
        } else if (node instanceof Boundary boundary) {
            return choice(List.of(boundary.start(), boundary.end()), next);
        } else if (node instanceof Capture capture) {
            int slot = 2 * (capture.number() - 1);
            return add(new SaveBound(slot, build(capture.body(), add(new SaveBound(slot + 1, next)))));
        } else if (node instanceof Repeat repeat) {
            return repeat(repeat, next);
        }
        return node instanceof Choice ? choice(node.parts(), next) : sequence(node.parts(), next);
    }

    private CodePointSet allowedBy(Look look) {
        return look.negated() ? complements.computeIfAbsent(look.set(), set -> look.allowed()) : look.set();
    }

    private Step sequence(List<PatternNode> parts, Step next) {
        Step step = next;
        for (int end = parts.size(); end > 0; ) {
            int start = end;
            while (start > 0
                    && end - start < LONGEST_TEXT
                    && parts.get(start - 1).isPlain()) {
                start--;
            }
            if (end - start >= SHORTEST_TEXT) {
                step = add(new TakeText(PatternNode.textOf(parts.subList(start, end)), step));
                end = start;
            } else {
                step = build(parts.get(--end), step);
            }
        }
        return step;
    }

    private Step choice(List<PatternNode> written, Step next) {
        List<PatternNode> options = ++choices <= DEEPEST_MERGE ? SharedStarts.merge(written) : written;
        next.isJoin |= options.size() > 1;
        Step chain = build(options.get(options.size() - 1), next);
        Step[] targets = new Step[options.size() < OPTIONS_FOR_A_TABLE ? 0 : CodePointSet.ASCII_END];
        Arrays.fill(targets, chain);
        for (int i = options.size() - 2; i >= 0; i--) {
            Step option = build(options.get(i), next);
            chain = link(newFork(option.first, option.cannotFail, chain), option, chain);
            for (int c = 0; c < targets.length; c++) {
                targets[c] = option.first.contains(c) ? chain : targets[c];
            }
        }
        choices--;
        return targets.length == 0 ? chain : add(new JumpTable(targets, chain));
    }

    private Step repeat(Repeat repeat, Step next) {
        if (repeat.most() == 0) {
            return next;
        }
        next.isJoin |= repeat.least() < repeat.most();
        Step once;
        if (repeat.most() == 1 || isNeedlessLoop(repeat)) {
            once = build(repeat.body(), next);
        } else if (repeat.most() == Repeat.UNBOUNDED && repeat.least() <= 1) {
            Fork again = newLoopFork(repeat, next);
            again.loops = true;
            once = build(repeat.body(), again);
            linkRound(again, repeat, once, next);
            if (repeat.least() == 0 && !mayBeEmpty(repeat.body())) {
                again.isJoin = true;
                return again;
            }
            once.isJoin = true;
        } else {
            once = counted(repeat, next);
        }
        return repeat.least() > 0 ? once : linkRound(newFork(once.first, once.cannotFail, next), repeat, once, next);
    }

    /** In {@code (x*)*}, as much-copied patterns for URLs have it, a second round would only find what the first did. */
    private static boolean isNeedlessLoop(Repeat repeat) {
        if (repeat.least() > 1 || repeat.most() != Repeat.UNBOUNDED) {
            return false;
        }
        PatternNode body = repeat.body() instanceof Capture capture ? capture.body() : repeat.body();
        return body instanceof Repeat inner
                && inner.least() == 0
                && inner.most() == Repeat.UNBOUNDED
                && !mayBeEmpty(inner.body());
    }

    /** The steps of one round or more. */
    private Step counted(Repeat repeat, Step next) {
        int counter = counters++;
        mostCounters = Math.max(mostCounters, counters);
        Step exit = add(new EndCount(next));
        Fork again = newLoopFork(repeat, exit);
        Step end = add(new CountRound(counter, repeat.least(), repeat.most(), again, exit));
        Step body = build(repeat.body(), end);
        end.next = body;
        body.isJoin |= repeat.most() == Repeat.UNBOUNDED;
        linkRound(again, repeat, body, exit);
        counters--;
        return add(new StartCount(counter, body));
    }

    private Fork newFork(CodePointSet first, boolean cannotFail, Step other) {
        return add(new Fork(first.roughUnion(other.first), cannotFail || other.cannotFail, counters));
    }

    /** The fork at the end of a round, which the steps of the round need before they exist themselves. */
    private Fork newLoopFork(Repeat repeat, Step exit) {
        // A round that read nothing fails when it comes to a step a second time, even if the exit cannot fail.
        boolean isEmptyLoop = repeat.most() == Repeat.UNBOUNDED && mayBeEmpty(repeat.body());
        hasEmptyLoop |= isEmptyLoop;
        CodePointSet first = firstOf(repeat.body(), exit.first).roughUnion(exit.first);
        return add(new Fork(first, exit.cannotFail && !isEmptyLoop, counters));
    }

    private static Fork linkRound(Fork fork, Repeat repeat, Step round, Step exit) {
        if (repeat.lazy()) {
            return link(fork, exit, round);
        }
        link(fork, round, exit);
        boolean isSureRound = repeat.body() instanceof Chars && exit.cannotFail && !(round instanceof StartCount);
        fork.mayReturn &= !isSureRound;
        return fork;
    }

    private static Fork link(Fork fork, Step preferred, Step fallback) {
        fork.next = preferred;
        fork.fallback = fallback;
        fork.behind = preferred instanceof Peek peek && peek.behind ? peek.allowed : null;
        fork.mayReturn = !preferred.cannotFail && preferred.first.overlaps(fallback.first);
        return fork;
    }

    /** What {@link Step#first} will be for a node, given that of the step after it. */
    private CodePointSet firstOf(PatternNode node, CodePointSet following) {
        Budget.poll();
        if (node instanceof Chars chars) {
            return chars.set();
        } else if (node instanceof Look look && !look.behind()) {
            return following.roughIntersection(allowedBy(look));
        }
        List<PatternNode> parts = node.parts();
        CodePointSet first = node instanceof Choice ? CodePointSet.NONE : following;
        for (int i = parts.size() - 1; i >= 0; i--) {
            first = node instanceof Choice
                    ? first.roughUnion(firstOf(parts.get(i), following))
                    : firstOf(parts.get(i), first);
        }
        return node instanceof Repeat repeat && repeat.least() == 0 ? first.roughUnion(following) : first;
    }

    private static boolean mayBeEmpty(PatternNode node) {
        if (node instanceof Chars) {
            return false;
        } else if (node instanceof Repeat repeat && repeat.least() == 0) {
            return true;
        }
        boolean isChoice = node instanceof Choice;
        for (PatternNode part : node.parts()) {
            if (mayBeEmpty(part) == isChoice) {
                return isChoice;
            }
        }
        return !isChoice;
    }
}
