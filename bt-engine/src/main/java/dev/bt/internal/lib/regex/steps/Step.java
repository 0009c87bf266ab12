package dev.bt.internal.lib.regex.steps;

import dev.bt.internal.lib.regex.sets.CodePointSet;
import org.jspecify.annotations.Nullable;

/** One thing that matching does. The fields that are not final are set while the graph is built, and never after. */
public abstract sealed class Step {
    /** Holds whatever can stand next in the text if a match is to be reached from here. */
    public final CodePointSet first;

    /** Whether a match is reached from here in any text. */
    public final boolean cannotFail;

    /** Its index in the graph. */
    public int id;

    /** Whether several ways lead here, so that one position may be reached twice. */
    public boolean isJoin;

    /** Where matching goes on, or where it goes first. */
    public Step next = this;

    private Step(CodePointSet first, boolean cannotFail) {
        this.first = first;
        this.cannotFail = cannotFail;
    }

    /** For a step that reads nothing and always goes on. */
    private Step(Step next) {
        this(next.first, next.cannotFail);
        this.next = next;
    }

    /** The end of a match. */
    public static final class Accept extends Step {
        Accept() {
            super(CodePointSet.ANYTHING, true);
        }
    }

    /** Passes one character of {@link #first}. */
    public static final class TakeOne extends Step {
        TakeOne(CodePointSet set, Step next) {
            super(set, false);
            this.next = next;
        }
    }

    /** Passes some plain text. */
    public static final class TakeText extends Step {
        public final String text;

        TakeText(String text, Step next) {
            super(CodePointSet.of(text.codePointAt(0), text.codePointAt(0)), false);
            this.text = text;
            this.next = next;
        }
    }

    /** Demands a character behind or ahead, and stays where it is. */
    public static final class Peek extends Step {
        public final boolean behind;
        public final CodePointSet allowed;

        Peek(boolean behind, CodePointSet allowed, Step next) {
            super(behind ? next.first : next.first.roughIntersection(allowed), false);
            this.behind = behind;
            this.allowed = allowed;
            this.next = next;
        }
    }

    /** Notes the position as a bound of a group. */
    public static final class SaveBound extends Step {
        public final int slot;

        SaveBound(int slot, Step next) {
            super(next);
            this.slot = slot;
        }
    }

    /** Goes to {@link #next} if the characters on both sides allow it, and otherwise, or if that fails, to the fallback. */
    public static final class Fork extends Step {
        /** How many counted loops lie around it. */
        public final int counters;

        public Step fallback = this;

        /** What {@link #next} needs behind it, if it cares. */
        public @Nullable CodePointSet behind;

        /** False if the character ahead settles the matter, so that there is nothing to come back to. */
        public boolean mayReturn;

        /** Whether it decides on another round of a loop that has no count. */
        public boolean loops;

        Fork(CodePointSet first, boolean cannotFail, int counters) {
            super(first, cannotFail);
            this.counters = counters;
        }
    }

    /** Skips those of a chain of forks that an ASCII character rules out. Any other starts at {@link #next}. */
    public static final class JumpTable extends Step {
        public final Step[] targets;

        JumpTable(Step[] targets, Step next) {
            super(next);
            this.targets = targets;
        }
    }

    /** Enters a counted loop. */
    public static final class StartCount extends Step {
        /** How many counted loops lie around this one. */
        public final int counter;

        StartCount(int counter, Step next) {
            super(next);
            this.counter = counter;
        }
    }

    /**
     * Ends a round of a counted loop, whose body is {@link #next}. Without an upper bound, the count stays at the round
     * that fulfils the lower one.
     */
    public static final class CountRound extends Step {
        public final int counter;
        public final int least;
        public final int most;

        /** Where it goes when another round is allowed but not needed. */
        public final Step optional;

        public final Step exit;

        CountRound(int counter, int least, int most, Step optional, Step exit) {
            super(optional.first, least <= 1 && optional.cannotFail);
            this.counter = counter;
            this.least = least;
            this.most = most;
            this.optional = optional;
            this.exit = exit;
        }
    }

    /** Leaves a counted loop. */
    public static final class EndCount extends Step {
        EndCount(Step next) {
            super(next);
        }
    }
}
