package dev.bt.internal.compile;

import dev.bt.internal.analysis.NameResolver;
import dev.bt.internal.analysis.Resolution;
import dev.bt.internal.compile.emit.UnitEmitter;
import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.lower.Lowering;
import dev.bt.internal.compile.pass.FloatLoops;
import dev.bt.internal.compile.pass.Speculation;
import dev.bt.internal.compile.pass.Splitting;
import dev.bt.internal.compile.pass.Storage;
import dev.bt.internal.compile.pass.Typing;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.spi.value.Budget;
import java.util.List;

/** Compiles a program: resolve, lower, split, lay out storage, infer types, speculate, emit. */
public final class Compiler {
    /** HotSpot leaves longer methods to its interpreter. */
    private static final int LONGEST_METHOD = 8000;

    /** Below this, splitting has nothing more to give. */
    private static final int LEAST_WEIGHT = 1500;

    private final Lowering.Regexes regexes;
    private final int wholeWeight;

    public Compiler(Lowering.Regexes regexes) {
        this(regexes, LONGEST_METHOD);
    }

    /** @param wholeWeight the estimated length of bytecode up to which a function stays in one method */
    Compiler(Lowering.Regexes regexes, int wholeWeight) {
        this.regexes = regexes;
        this.wholeWeight = wholeWeight;
    }

    /** The code of a program; a {@code SyntaxError} for its first mistake outside template tags. */
    public Unit compile(SyntaxTree program) {
        Resolution resolution = NameResolver.resolve(program);
        SyntaxError error = resolution.firstError();
        if (error != null) {
            throw error;
        }
        try {
            return compile(resolution, wholeWeight);
        } catch (StackOverflowError e) {
            throw program.source().error(0, "an expression in this file is too long or too deeply nested to compile");
        }
    }

    private Unit compile(Resolution resolution, int weight) {
        SyntaxTree program = resolution.tree();
        Lowering lowered = new Lowering(resolution, regexes);
        for (Function function : lowered.functions()) {
            Splitting.run(function, weight);
        }
        List<Routine> routines = Storage.run(lowered.functions().get(0));
        for (Routine routine : routines) {
            Budget.poll();
            Typing.run(routine);
            if (FloatLoops.run(routine)) {
                Typing.run(routine);
            }
            if (Speculation.run(routine)) {
                Typing.run(routine);
            }
        }
        UnitEmitter emitted = new UnitEmitter(program.source(), routines);
        if (emitted.longestMethod() > LONGEST_METHOD && weight > LEAST_WEIGHT) {
            // Weights are estimates, made before types are known.
            return compile(resolution, weight * 2 / 3);
        }
        return new Unit(
                program.source(),
                program.kind(),
                lowered.functions().size() > 1,
                lowered.handlers(),
                lowered.globalNames(),
                emitted.load());
    }
}
