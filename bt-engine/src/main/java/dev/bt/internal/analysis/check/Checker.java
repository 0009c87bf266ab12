package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.site.EngineFacts;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.spi.tools.Finding;
import java.util.List;

/** Finds what is wrong with a script or template file without running it. Deep nesting needs a script thread's stack. */
public final class Checker {
    /** All that compiling adds is the error for a tree too deep for the stack, which has 16 KiB for each of so many nodes. */
    private static final int SURELY_COMPILABLE_NODES = 1000;

    private Checker() {}

    /**
     * The errors and warnings of one file, in the order of their places.
     *
     * @param compiles whether to compile a large file too, which is slow and finds only code that passes a limit of the compiler
     */
    public static List<Finding> check(Inference code, boolean compiles) {
        IndexedFile file = code.file();
        EngineFacts engine = code.site().builtins().engine();
        Findings findings = new Findings(file);
        file.unit().allErrors().forEach(error -> findings.error(error.at(), error.reason()));
        boolean isLarge = file.unit().nodes().size() > SURELY_COMPILABLE_NODES;
        if (checkRegexes(file, engine, findings)
                && compiles
                && isLarge
                && file.unit().firstError() == null) {
            try {
                engine.compile(file.unit().tree());
            } catch (SyntaxError tooLarge) {
                findings.error(tooLarge.at(), tooLarge.reason());
            }
        }
        new RejectedCalls(code, findings).check();
        new UndefinedNames(code, findings).check();
        new UnknownMembers(code, findings).check();
        new BuiltinArguments(code, findings).check();
        new LoadedFiles(code, findings).check();
        if (!file.hasErrors()) {
            new MisleadingAssignments(code, findings).check();
            new NullComparisons(code, findings).check();
            new UnescapedText(code, findings).check();
        }
        return findings.inOrder();
    }

    private static boolean checkRegexes(IndexedFile file, EngineFacts engine, Findings findings) {
        boolean areValid = true;
        for (Expr node : file.unit().nodes()) {
            String problem =
                    node instanceof Expr.RegexLiteral regex ? engine.regexProblem(regex.source(), regex.flags()) : null;
            if (problem != null) {
                findings.error(node.at(), problem);
                areValid = false;
            }
        }
        return areValid;
    }
}
