package dev.bt.servlet.internal.pool;

import org.jspecify.annotations.Nullable;

/** A queue that links its members themselves. Moving one allocates nothing, so it cannot fail halfway in a full heap. */
final class WaitingLine<T extends WaitingLine.Member<T>> {
    /** What stands in at most one line at a time. */
    abstract static class Member<T extends Member<T>> {
        @Nullable
        WaitingLine<T> line;

        @Nullable
        T ahead;

        @Nullable
        T behind;
    }

    private @Nullable T first;
    private @Nullable T last;
    private int size;

    @Nullable
    T first() {
        return first;
    }

    @Nullable
    T last() {
        return last;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean holds(T member) {
        return member.line == this;
    }

    /** Moves the member to the end of this line, from wherever it stands. */
    void add(T member) {
        remove(member);
        member.line = this;
        member.ahead = last;
        if (last == null) {
            first = member;
        } else {
            last.behind = member;
        }
        last = member;
        size++;
    }

    static <T extends Member<T>> void remove(T member) {
        WaitingLine<T> line = member.line;
        if (line == null) {
            return;
        }
        if (member.ahead == null) {
            line.first = member.behind;
        } else {
            member.ahead.behind = member.behind;
        }
        if (member.behind == null) {
            line.last = member.ahead;
        } else {
            member.behind.ahead = member.ahead;
        }
        line.size--;
        member.line = null;
        member.ahead = null;
        member.behind = null;
    }
}
