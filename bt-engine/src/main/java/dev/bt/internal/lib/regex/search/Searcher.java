package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.emit.PatternClass;
import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Look;
import dev.bt.internal.lib.regex.parse.PatternNode.Sequence;
import dev.bt.internal.lib.regex.parse.PatternParser;
import dev.bt.internal.lib.regex.sets.Alphabet;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.spi.value.Budget;
import java.util.Map;

/**
 * Starts the searches for one pattern, and invests in it as it is used. At first the pattern is interpreted and knows
 * only ASCII, which needs no class to be written and no Unicode table to be loaded. Threads may share it: those that
 * race only do some work twice.
 */
public final class Searcher {
    /** A pattern is compiled when interpreting it has cost about as much: after this many characters. */
    private static final int WORK_BEFORE_COMPILING = 100_000;

    /** What a search costs beside its text, in characters. */
    private static final int WORK_OF_A_SEARCH = 50;

    /** How often plain backtracking may read each character, on average. */
    private static final long ALLOWANCE_PER_CHARACTER = 24;

    private static final int BYTES_PER_PATTERN = 8 << 10;
    private static final int BYTES_PER_CHARACTER = 128;
    private static final int BYTES_PER_NAMED_CLASS = 8 << 10;

    private final String source;
    private final String flags;
    private final boolean mustReachEnd;
    private final Map<String, Integer> groupNames;
    private final int namedClassCount;

    /** For ASCII only, until {@link #knowsUnicode} is set. */
    private volatile SearchPlan plan;

    private volatile boolean knowsUnicode;
    private int workLeft = WORK_BEFORE_COMPILING;

    /** Throws if the pattern is invalid. */
    public Searcher(String source, String flags, boolean mustReachEnd) {
        PatternParser parsed = new PatternParser(source, flags, Alphabet.ASCII);
        this.source = source;
        this.flags = flags;
        this.mustReachEnd = mustReachEnd;
        this.groupNames = parsed.groupNames();
        this.namedClassCount = parsed.namedClassCount();
        this.plan = planOf(parsed, false);
    }

    public int groupCount() {
        return plan.groupCount;
    }

    /** The number of the group with this name, or -1. */
    public int groupNumber(String name) {
        return groupNames.getOrDefault(name, -1);
    }

    /** Roughly the most memory that it will take. */
    public long estimatedBytes() {
        return BYTES_PER_PATTERN
                + (long) BYTES_PER_CHARACTER * source.length()
                + (long) BYTES_PER_NAMED_CLASS * namedClassCount
                + flags.length();
    }

    /** A search that keeps no groups is a little cheaper. */
    public TextSearch in(String text, boolean keepsGroups) {
        if (workLeft > 0 || !knowsUnicode) {
            prepareFor(text);
        }
        return new TextSearch(plan, text, keepsGroups, ALLOWANCE_PER_CHARACTER * (text.length() + WORK_OF_A_SEARCH));
    }

    private void prepareFor(String text) {
        int left = Math.max(0, workLeft - WORK_OF_A_SEARCH - text.length());
        boolean compile = left == 0 && plan.graph.steps().size() <= PatternClass.MOST_STEPS;
        if (compile || (!knowsUnicode && !isAscii(text))) {
            plan = planOf(new PatternParser(source, flags, Alphabet.UNICODE), compile);
            knowsUnicode = true;
        }
        workLeft = left;
    }

    private SearchPlan planOf(PatternParser parsed, boolean compile) {
        PatternNode root = mustReachEnd ? Sequence.of(parsed.root(), Look.END) : parsed.root();
        return new SearchPlan(root, parsed.groupCount(), compile);
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            Budget.poll(at);
            if (text.charAt(at) >= CodePointSet.ASCII_END) {
                return false;
            }
        }
        return true;
    }
}
