package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.emit.CompiledPattern;
import dev.bt.internal.lib.regex.match.StepInterpreter;
import dev.bt.internal.lib.regex.match.Trail;
import dev.bt.spi.value.Budget;
import org.jspecify.annotations.Nullable;

/**
 * The search for a pattern in one text, from left to right. All its attempts share one allowance, in proportion to the
 * text, for plain backtracking. After that the interpreter goes on in its slower, linear way. It is its own trail, so
 * that a short search allocates little.
 */
public final class TextSearch extends Trail {
    /** How many characters are scanned before the deadline is checked, or before a landmark may skip ahead again. */
    private static final int LONG_SCAN = 1 << 16;

    private static final int SHORT_SCAN = 48;

    private final SearchPlan plan;
    private final String text;
    private @Nullable StepInterpreter interpreter;
    private int start;
    private int end;

    TextSearch(SearchPlan plan, String text, boolean keepsGroups, long allowance) {
        super(keepsGroups ? plan.groupCount : 0, plan.graph.hasEmptyLoop() ? -1 : allowance);
        this.plan = plan;
        this.text = text;
    }

    /** Finds the first match at or after an offset, which must lie past the last match's start and not before its end. */
    public boolean find(int from) {
        OneClass only = plan.oneClass;
        if (only == null) {
            return search(from);
        }
        start = only.start(text, from);
        if (start == text.length()) {
            return false;
        }
        end = only.end(text, start);
        spend(end - from);
        return true;
    }

    private boolean search(int from) {
        Opening opening = plan.opening;
        if (opening == null) {
            return from == 0 && matchesAt(0);
        }
        Landmark landmark = plan.landmark;
        int occurrence = -1;
        for (int at = from; at <= text.length(); ) {
            if (landmark != null && at > occurrence) {
                occurrence = landmark.find(text, at);
                if (occurrence < 0) {
                    return false;
                }
                at = landmark.earliestStart(text, at, occurrence);
            }
            int stop = Math.min(text.length(), at + (landmark == null ? LONG_SCAN : SHORT_SCAN));
            int candidate = opening.next(text, at, stop);
            if (candidate >= 0) {
                if (matchesAt(candidate)) {
                    spend(end - from + 1);
                    return true;
                }
                at = opening.after(text, candidate);
            } else if (stop == text.length()) {
                return false;
            } else {
                Budget.poll();
                // That is before the start of any match that the scan could not see whole, and never inside a pair.
                at = text.offsetByCodePoints(stop, -opening.length - 1);
            }
        }
        return false;
    }

    public boolean matchesAt(int at) {
        start = at;
        CompiledPattern compiled = plan.compiled;
        if (compiled != null && !isOverAllowance()) {
            startAttempt();
            end = compiled.attempt(this, text, at);
            if (end >= 0 || !isOverAllowance()) {
                return end >= 0;
            }
        }
        if (interpreter == null) {
            interpreter = new StepInterpreter(plan.graph, text, this);
        }
        startAttempt();
        end = interpreter.attempt(at);
        return end >= 0;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int groupCount() {
        return plan.groupCount;
    }

    /** Where a group of the last match starts, or -1 if it took no part. Groups are numbered from 1. */
    public int groupStart(int number) {
        return bounds[2 * number - 2];
    }

    public int groupEnd(int number) {
        return bounds[2 * number - 1];
    }
}
