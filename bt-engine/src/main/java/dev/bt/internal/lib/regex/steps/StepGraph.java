package dev.bt.internal.lib.regex.steps;

import dev.bt.internal.lib.regex.parse.PatternNode;
import java.util.List;

/**
 * The steps of a pattern. Repeats are counted and not spelled out, so there are no more steps than the source suggests.
 *
 * @param steps each at the index of its id
 * @param counters how deep counted loops nest
 * @param hasEmptyLoop whether a loop without a bound can go round without reading a character
 */
public record StepGraph(Step start, List<Step> steps, int counters, boolean hasEmptyLoop) {
    public static StepGraph of(PatternNode root) {
        return new GraphBuilder().graphOf(root);
    }
}
