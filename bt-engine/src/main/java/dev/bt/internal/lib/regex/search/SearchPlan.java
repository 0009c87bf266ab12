package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.emit.CompiledPattern;
import dev.bt.internal.lib.regex.emit.PatternClass;
import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Look;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.steps.StepGraph;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a search needs of a pattern. It never changes, so threads may share it. */
final class SearchPlan {
    final StepGraph graph;
    final int groupCount;
    final @Nullable CompiledPattern compiled;

    /** Null if a match can only start where the text does. */
    final @Nullable Opening opening;

    final @Nullable Landmark landmark;
    final @Nullable OneClass oneClass;

    SearchPlan(PatternNode root, int groupCount, boolean compile) {
        this.graph = StepGraph.of(root);
        this.groupCount = groupCount;
        this.compiled = compile ? PatternClass.compile(graph) : null;
        this.oneClass = OneClass.of(root);
        List<PatternNode> parts = root.flattened();
        PatternNode first = parts.isEmpty() ? root : parts.get(0);
        boolean isAnchored =
                first instanceof Look look && look.behind() && look.allowed().equals(CodePointSet.ONLY_EDGE);
        this.opening = isAnchored ? null : new Opening(root, first);
        this.landmark = isAnchored ? null : Landmark.of(parts);
    }
}
