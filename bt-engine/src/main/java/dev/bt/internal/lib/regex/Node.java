package dev.bt.internal.lib.regex;

import java.util.ArrayList;
import java.util.List;

/** A part of a pattern. Every class is worked out and no flag is left. */
sealed interface Node {
    default List<Node> parts() {
        return List.of();
    }

    /** What every match goes through, in order: the parts of nested sequences and captures. */
    default List<Node> steps() {
        if (!(this instanceof Sequence || this instanceof Capture)) {
            return List.of(this);
        }
        List<Node> steps = new ArrayList<>();
        for (Node part : parts()) {
            steps.addAll(part.steps());
        }
        return steps;
    }

    /** One character of a set. */
    record Chars(CodePointSet set) implements Node {}

    enum Edge implements Node {
        START,
        END
    }

    /** Demands that the character behind or ahead is in a set, or that it is not. */
    record Look(boolean behind, boolean negated, CodePointSet set) implements Node {
        static Look after(CodePointSet set) {
            return new Look(true, false, set);
        }

        static Look notAfter(CodePointSet set) {
            return new Look(true, true, set);
        }

        static Look before(CodePointSet set) {
            return new Look(false, false, set);
        }

        static Look notBefore(CodePointSet set) {
            return new Look(false, true, set);
        }
    }

    /** The start or the end of a word. */
    record Boundary(CodePointSet word) implements Node {
        Node start() {
            return Sequence.of(Look.notAfter(word), Look.before(word));
        }

        Node end() {
            return Sequence.of(Look.after(word), Look.notBefore(word));
        }
    }

    record Sequence(@Override List<Node> parts) implements Node {
        static Node of(Node... parts) {
            return new Sequence(List.of(parts));
        }
    }

    record Choice(@Override List<Node> parts) implements Node {
        static Node of(Node... parts) {
            return new Choice(List.of(parts));
        }
    }

    record Capture(Node body) implements Node {
        @Override
        public List<Node> parts() {
            return List.of(body);
        }
    }

    record Repeat(Node body, int least, int most, boolean lazy) implements Node {
        static final int UNBOUNDED = Integer.MAX_VALUE;

        @Override
        public List<Node> parts() {
            return List.of(body);
        }
    }
}
