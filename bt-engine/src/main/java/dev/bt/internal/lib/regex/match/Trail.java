package dev.bt.internal.lib.regex.match;

import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import java.util.Arrays;

/**
 * What matching keeps while it works on one text: the bounds of groups, the forks that it may return to, and how much
 * more it may read again before it must take care not to repeat itself.
 */
public class Trail {
    public static final int NO_FORK = -1;

    /** A frame is a fork's id with a range of positions, a {@link #COUNT}, or a slot's complement with its old value. */
    private static final int FRAME = 3;

    private static final int COUNT = Integer.MAX_VALUE;
    private static final int FIRST_FRAMES = 8;
    private static final int POLL_SHIFT = 12;
    private static final int[] EMPTY = {};

    /** The start and end of each group, or -1. It is empty if groups are not wanted. */
    protected final int[] bounds;

    private int[] frames = EMPTY;
    private int size;
    private int resumeAt;
    private long allowance;

    protected Trail(int groupCount, long allowance) {
        this.bounds = groupCount == 0 ? EMPTY : new int[2 * groupCount];
        this.allowance = allowance;
    }

    protected final void startAttempt() {
        size = 0;
        for (int slot = 0; slot < bounds.length; slot++) {
            bounds[slot] = -1;
        }
    }

    public final boolean isOverAllowance() {
        return allowance < 0;
    }

    /** Counts work against the allowance, and checks the deadline now and then. */
    protected final void spend(int work) {
        long before = allowance;
        allowance = before - work;
        if ((before ^ allowance) >>> POLL_SHIFT != 0) {
            Budget.poll();
        }
    }

    public final void saveBound(int slot, int at) {
        if (slot < bounds.length) {
            if (size > 0) {
                push(~slot, bounds[slot]);
            }
            bounds[slot] = at;
        }
    }

    /** A loop such as {@code .*} takes one frame for all the adjacent positions that it passes. */
    public final void pushFork(int id, int at) {
        if (size > 0 && frames[size - FRAME] == id && frames[size - 1] == at - 1) {
            frames[size - 1] = at;
        } else {
            push(id, at);
        }
    }

    /** As {@link #pushFork} at each position from {@code from} up to {@code to}. */
    public final void pushForks(int id, int from, int to) {
        pushFork(id, from);
        frames[size - 1] = to - 1;
    }

    /** For when the next fork cannot fail, so that nothing before it will be needed. */
    public final void forgetForks() {
        size = 0;
    }

    /** Keeps the count of a loop under the fork that is pushed next. Whoever returns to the fork pops it. */
    public final void pushCount(int count) {
        push(COUNT, count);
    }

    public final int popCount() {
        size -= FRAME;
        return frames[size + 1];
    }

    private void push(int kind, int value) {
        if (size == frames.length) {
            grow();
        }
        frames[size] = kind;
        frames[size + 1] = value;
        frames[size + 2] = value;
        size += FRAME;
    }

    private void grow() {
        int length = Math.max(FIRST_FRAMES * FRAME, 2 * size);
        Limits.checkBytes((long) length * Integer.BYTES);
        frames = Arrays.copyOf(frames, length);
    }

    /**
     * Goes back from a failure to the latest fork, whose position is then {@link #resumeAt}.
     *
     * @return its id, or {@link #NO_FORK} if the attempt that began at {@code start} has failed
     */
    public final int backtrack(int at, int start) {
        while (size > 0) {
            int top = size - FRAME;
            int kind = frames[top];
            if (kind >= 0) {
                resumeAt = frames[top + 2]--;
                size = resumeAt > frames[top + 1] ? size : top;
                spend(at - resumeAt + 1);
                return kind;
            }
            bounds[~kind] = frames[top + 1];
            size = top;
        }
        spend(at - start + 1);
        return NO_FORK;
    }

    public final int resumeAt() {
        return resumeAt;
    }
}
