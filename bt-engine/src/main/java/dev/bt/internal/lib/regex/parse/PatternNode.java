package dev.bt.internal.lib.regex.parse;

import dev.bt.internal.lib.regex.sets.CodePointSet;
import java.util.ArrayList;
import java.util.List;

/** A part of a pattern. Every class is worked out and no flag is left. */
public sealed interface PatternNode {
    default List<PatternNode> parts() {
        return List.of();
    }

    /** What every match goes through, in order: the parts of nested sequences and captures. */
    default List<PatternNode> flattened() {
        if (!(this instanceof Sequence || this instanceof Capture)) {
            return List.of(this);
        }
        List<PatternNode> flattened = new ArrayList<>();
        for (PatternNode part : parts()) {
            flattened.addAll(part.flattened());
        }
        return flattened;
    }

    /** Whether it is one particular character. */
    default boolean isPlain() {
        return this instanceof Chars chars && chars.set().isSingle();
    }

    /** What some {@linkplain #isPlain plain} nodes spell. */
    static String textOf(List<PatternNode> plain) {
        StringBuilder text = new StringBuilder();
        for (PatternNode node : plain) {
            text.appendCodePoint(((Chars) node).set().first(0));
        }
        return text.toString();
    }

    /** One character of a set. */
    record Chars(CodePointSet set) implements PatternNode {}

    /** Demands that the character behind or ahead is in a set, or that it is not. */
    record Look(boolean behind, boolean negated, CodePointSet set) implements PatternNode {
        public static final Look START = after(CodePointSet.ONLY_EDGE);
        public static final Look END = before(CodePointSet.ONLY_EDGE);

        /** What may stand there. */
        public CodePointSet allowed() {
            return negated ? CodePointSet.ANYTHING.minus(set) : set;
        }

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
    record Boundary(CodePointSet word) implements PatternNode {
        public PatternNode start() {
            return Sequence.of(Look.notAfter(word), Look.before(word));
        }

        public PatternNode end() {
            return Sequence.of(Look.after(word), Look.notBefore(word));
        }
    }

    record Sequence(@Override List<PatternNode> parts) implements PatternNode {
        public static PatternNode of(PatternNode... parts) {
            return new Sequence(List.of(parts));
        }
    }

    record Choice(@Override List<PatternNode> parts) implements PatternNode {
        public static PatternNode of(PatternNode... parts) {
            return new Choice(List.of(parts));
        }
    }

    record Capture(int number, PatternNode body) implements PatternNode {
        @Override
        public List<PatternNode> parts() {
            return List.of(body);
        }
    }

    record Repeat(PatternNode body, int least, int most, boolean lazy) implements PatternNode {
        public static final int UNBOUNDED = Integer.MAX_VALUE;

        @Override
        public List<PatternNode> parts() {
            return List.of(body);
        }
    }
}
