package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.Node.Edge;
import dev.bt.internal.lib.regex.Node.Sequence;
import org.jspecify.annotations.Nullable;

/** A pattern that is compiled for the texts of one alphabet. It is immutable, so threads may share it. */
final class Program {
    final int groupCount;
    final Symbols symbols;
    final Engine engine;
    final Opening opening;
    final @Nullable Landmark landmark;

    Program(String source, String flags, Alphabet alphabet, Anchor anchor) {
        PatternParser parsed = new PatternParser(source, flags, alphabet);
        Node root = switch (anchor) {
            case ANYWHERE -> parsed.root();
            case AT_START -> Sequence.of(Edge.START, parsed.root());
            case AT_END -> Sequence.of(parsed.root(), Edge.END);
        };
        groupCount = parsed.groupCount();
        symbols = alphabet == Alphabet.ASCII ? Symbols.ASCII : Symbols.separating(parsed.sets());
        engine = symbols.isExact() && JdkEngine.isSafeFor(source, root)
                ? new JdkEngine(root, symbols)
                : new JoniEngine(root, symbols);
        opening = new Opening(root, symbols);
        landmark = opening.isAnchored ? null : Landmark.of(root, symbols);
    }
}
