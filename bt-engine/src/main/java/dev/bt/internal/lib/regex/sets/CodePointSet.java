package dev.bt.internal.lib.regex.sets;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** An immutable set of code points, which may also hold {@link #EDGE}. */
public final class CodePointSet {
    /** What stands before the first character of a text, and after the last. */
    public static final int EDGE = -1;

    public static final int ASCII_END = 0x80;
    public static final CodePointSet ONLY_EDGE = of(EDGE, EDGE);
    public static final CodePointSet ANYTHING = of(EDGE, Character.MAX_CODE_POINT);
    public static final CodePointSet NONE = new CodePointSet(new int[0]);
    public static final CodePointSet ASCII = of(0, ASCII_END - 1);
    public static final CodePointSet UNICODE =
            of(0, Character.MIN_SURROGATE - 1, Character.MAX_SURROGATE + 1, Character.MAX_CODE_POINT);

    /** The characters outside ASCII that most text has, and that a class mostly takes all or none of. */
    public static final CodePointSet COMMON_OTHERS = of(ASCII_END, Character.MIN_SURROGATE - 1);

    private static final int FEW_RANGES = 32;
    private static final int MANY_RANGES = 100;
    private static final CodePointSet BEYOND_ASCII = of(ASCII_END, Character.MAX_CODE_POINT);

    /** In rising order: where a range starts, where the gap after it starts, and so on. */
    private final int[] edges;

    /** A bit for each member among the first 64 characters, and among the next 64. */
    private final long low;

    private final long high;

    /** The members below U+10000 of a set of many ranges, once it has met a character outside ASCII. */
    private volatile @Nullable BitSet basicPlane;

    private CodePointSet(int[] edges) {
        this.edges = edges;
        this.low = bitsFrom(0, edges);
        this.high = bitsFrom(Long.SIZE, edges);
    }

    private static long bitsFrom(int first, int[] edges) {
        long bits = 0;
        for (int i = 0; i < edges.length && edges[i] < first + Long.SIZE; i++) {
            bits ^= -1L << Math.max(0, edges[i] - first);
        }
        return bits;
    }

    /** The set of ranges given as first and last code point, in rising order. */
    public static CodePointSet of(int... bounds) {
        int[] edges = bounds.clone();
        for (int i = 1; i < edges.length; i += 2) {
            edges[i]++;
        }
        return new CodePointSet(edges);
    }

    public int rangeCount() {
        return edges.length / 2;
    }

    public int first(int range) {
        return edges[2 * range];
    }

    public int last(int range) {
        return edges[2 * range + 1] - 1;
    }

    public boolean isSingle() {
        return edges.length == 2 && first(0) == last(0);
    }

    public boolean isEmpty() {
        return edges.length == 0;
    }

    /** The greatest member, or less than any. */
    public int greatest() {
        return isEmpty() ? Integer.MIN_VALUE : last(rangeCount() - 1);
    }

    public boolean isAscii() {
        return greatest() < ASCII_END;
    }

    public boolean containsAll(CodePointSet other) {
        return other.minus(this).isEmpty();
    }

    public boolean contains(int codePoint) {
        if (codePoint >= 0 && codePoint < ASCII_END) {
            return ((codePoint < Long.SIZE ? low : high) >>> codePoint & 1) != 0;
        }
        return codePoint == EDGE ? !isEmpty() && edges[0] == EDGE : containsBeyondAscii(codePoint);
    }

    private boolean containsBeyondAscii(int codePoint) {
        if (rangeCount() > FEW_RANGES && Character.isBmpCodePoint(codePoint)) {
            return basicPlane().get(codePoint);
        }
        int found = Arrays.binarySearch(edges, codePoint);
        return (found >= 0 ? found : -found) % 2 == 0;
    }

    private BitSet basicPlane() {
        BitSet bits = basicPlane;
        if (bits == null) {
            bits = new BitSet();
            for (int range = 0; range < rangeCount() && first(range) <= Character.MAX_VALUE; range++) {
                bits.set(Math.max(0, first(range)), Math.min(last(range), Character.MAX_VALUE) + 1);
            }
            basicPlane = bits;
        }
        return bits;
    }

    public boolean overlaps(CodePointSet other) {
        return (low & other.low) != 0
                || (high & other.high) != 0
                || !intersection(other).isEmpty();
    }

    /** The union, or a simpler set that holds it, so that a long series of unions stays cheap. */
    public CodePointSet roughUnion(CodePointSet other) {
        return roughened(union(other), other);
    }

    /** The intersection, or a simpler set that holds it. */
    public CodePointSet roughIntersection(CodePointSet other) {
        return roughened(intersection(other), other);
    }

    private CodePointSet roughened(CodePointSet result, CodePointSet other) {
        boolean isCheap = result.rangeCount() <= MANY_RANGES || result.equals(this) || result.equals(other);
        return isCheap ? result : result.union(BEYOND_ASCII);
    }

    public CodePointSet union(CodePointSet other) {
        return combine(other, true, true, true);
    }

    public CodePointSet intersection(CodePointSet other) {
        return combine(other, false, true, false);
    }

    public CodePointSet minus(CodePointSet other) {
        return combine(other, true, false, false);
    }

    public CodePointSet symmetricDifference(CodePointSet other) {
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
        // Large sets such as \w come out unchanged most of the time, and are then shared.
        return has(result, count)
                ? this
                : other.has(result, count) ? other : new CodePointSet(Arrays.copyOf(result, count));
    }

    private boolean has(int[] wanted, int count) {
        return Arrays.equals(edges, 0, edges.length, wanted, 0, count);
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
