package dev.bt.internal.lib.regex.steps;

import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.parse.PatternNode.Choice;
import dev.bt.internal.lib.regex.parse.PatternNode.Sequence;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.spi.value.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns {@code for|if|fun} into {@code f(?:or|un)|if}, so that a list of words is read once and not word by word. */
final class SharedStarts {
    private SharedStarts() {}

    /** An option moves only past those that cannot match where it does, so the same one still wins. */
    static List<PatternNode> merge(List<PatternNode> options) {
        List<List<PatternNode>> groups = new ArrayList<>();
        Map<CodePointSet, List<PatternNode>> open = new HashMap<>();
        CodePointSet taken = CodePointSet.NONE;
        for (PatternNode option : options) {
            Budget.poll();
            List<PatternNode> parts = partsOf(option);
            CodePointSet start =
                    !parts.isEmpty() && parts.get(0) instanceof Chars chars ? chars.set() : CodePointSet.ANYTHING;
            List<PatternNode> group = start.equals(CodePointSet.ANYTHING) ? null : open.get(start);
            if (group == null) {
                if (taken.overlaps(start)) {
                    open = new HashMap<>();
                    taken = CodePointSet.NONE;
                }
                group = new ArrayList<>();
                groups.add(group);
                open.put(start, group);
                taken = taken.roughUnion(start);
            }
            group.add(option);
        }
        List<PatternNode> merged = new ArrayList<>();
        for (List<PatternNode> group : groups) {
            merged.add(group.size() == 1 ? group.get(0) : joined(group));
        }
        return merged;
    }

    private static PatternNode joined(List<PatternNode> group) {
        List<PatternNode> rests = new ArrayList<>();
        for (PatternNode option : group) {
            List<PatternNode> parts = partsOf(option);
            rests.add(new Sequence(parts.subList(1, parts.size())));
        }
        return Sequence.of(partsOf(group.get(0)).get(0), new Choice(rests));
    }

    private static List<PatternNode> partsOf(PatternNode option) {
        return option instanceof Sequence ? option.parts() : List.of(option);
    }
}
