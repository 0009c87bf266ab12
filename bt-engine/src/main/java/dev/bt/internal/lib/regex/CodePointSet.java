package dev.bt.internal.lib.regex;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable set of code points. */
final class CodePointSet {
    static final CodePointSet NONE = new CodePointSet(new int[0]);
    static final CodePointSet ASCII = of(0, 0x7f);
    static final CodePointSet UNICODE =
            of(0, Character.MIN_SURROGATE - 1, Character.MAX_SURROGATE + 1, Character.MAX_CODE_POINT);

    /** In rising order: where a range starts, where the gap after it starts, and so on. */
    private final int[] edges;

    private CodePointSet(int[] edges) {
        this.edges = edges;
    }

    /** The set of ranges given as first and last code point, in rising order. */
    static CodePointSet of(int... bounds) {
        int[] edges = bounds.clone();
        for (int i = 1; i < edges.length; i += 2) {
            edges[i]++;
        }
        return new CodePointSet(edges);
    }

    int rangeCount() {
        return edges.length / 2;
    }

    int first(int range) {
        return edges[2 * range];
    }

    int last(int range) {
        return edges[2 * range + 1] - 1;
    }

    boolean isSingle() {
        return edges.length == 2 && first(0) == last(0);
    }

    boolean contains(int codePoint) {
        int found = Arrays.binarySearch(edges, codePoint);
        return (found >= 0 ? found : -found) % 2 == 0;
    }

    CodePointSet union(CodePointSet other) {
        return combine(other, true, true, true);
    }

    CodePointSet intersection(CodePointSet other) {
        return combine(other, false, true, false);
    }

    CodePointSet minus(CodePointSet other) {
        return combine(other, true, false, false);
    }

    CodePointSet symmetricDifference(CodePointSet other) {
        return combine(other, true, false, true);
    }

    private CodePointSet combine(CodePointSet other, boolean onlyHere, boolean both, boolean onlyThere) {
        int[] result = new int[edges.length + other.edges.length];
        int count = 0;
        int here = 0;
        int there = 0;
        while (here < edges.length || there < other.edges.length) {
            int edge = Math.min(edge(here), other.edge(there));
            while (edge(here) == edge) {
                here++;
            }
            while (other.edge(there) == edge) {
                there++;
            }
            boolean inside = here % 2 == 1 ? (there % 2 == 1 ? both : onlyHere) : there % 2 == 1 && onlyThere;
            if (inside != (count % 2 == 1)) {
                result[count++] = edge;
            }
        }
        return new CodePointSet(Arrays.copyOf(result, count));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodePointSet set && Arrays.equals(edges, set.edges);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(edges);
    }

    private int edge(int index) {
        return index < edges.length ? edges[index] : Integer.MAX_VALUE;
    }
}
