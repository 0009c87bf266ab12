package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.spi.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds what is wrong with a script or template file without running it. Deep nesting needs a script thread's stack. */
public final class Checker {
    private final EngineFacts engine;

    public Checker(EngineFacts engine) {
        this.engine = engine;
    }

    /** The errors and warnings of one file, in the order of their places. */
    public List<Finding> check(String name, byte[] utf8) {
        List<Finding> findings = new ArrayList<>();
        try {
            Resolution unit = NameResolver.resolve(Parser.parseFile(Source.decode(name, utf8)));
            unit.allErrors().forEach(error -> findings.add(Findings.error(error)));
            List<Finding> badRegexes = badRegexes(unit);
            findings.addAll(badRegexes);
            findings.addAll(new RejectedCalls(engine, unit).find());
            if (unit.firstError() == null && badRegexes.isEmpty()) {
                engine.compile(unit.tree());
            }
        } catch (SyntaxError undecodableOrTooLarge) {
            findings.add(Findings.error(undecodableOrTooLarge));
        }
        findings.sort(Comparator.comparingInt(Finding::line).thenComparingInt(Finding::column));
        return findings;
    }

    private List<Finding> badRegexes(Resolution unit) {
        List<Finding> findings = new ArrayList<>();
        for (Expr node : unit.nodes()) {
            String problem =
                    node instanceof Expr.RegexLiteral regex ? engine.regexProblem(regex.source(), regex.flags()) : null;
            if (problem != null) {
                findings.add(Findings.error(unit.tree().source().error(node.at(), problem)));
            }
        }
        return findings;
    }
}
