package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.Resolution;
import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers one program. It holds what its specialists share: each other, and the scope of the code at hand. */
public final class Lowering {
    /** Makes the value of a regex literal, or raises a fault if the pattern is invalid. */
    public interface Regexes {
        Object of(String source, String flags);
    }

    /** A template file of up to this many characters is likely to be rendered in a loop, and is compiled as one. */
    private static final int LONGEST_COMPONENT = 4000;

    final SyntaxTree program;
    final Resolution resolution;
    final Regexes regexes;
    final KnownShapes shapes;
    final Literals literals = new Literals(this);
    final Operators operators = new Operators(this);
    final Assignments assignments = new Assignments(this);
    final Accesses accesses = new Accesses(this);
    final CallLowering calls = new CallLowering(this);
    final Loops loops = new Loops(this);
    final Jumps jumps = new Jumps(this);
    final Functions functions = new Functions(this);
    final TemplateLowering templates = new TemplateLowering(this);
    final BlockLowering blocks = new BlockLowering(this);
    final TagLowering tags = new TagLowering(this);
    final EndingDispatch ending = new EndingDispatch(this);
    final List<Function> all = new ArrayList<>();
    final List<String> handlers = new ArrayList<>();
    CodeScope scope;

    final Dispatch forValue = new Dispatch(this, true);
    final Dispatch forEffect = new Dispatch(this, false);

    public Lowering(Resolution resolution, Regexes regexes) {
        this.resolution = resolution;
        this.program = resolution.tree();
        this.regexes = regexes;
        this.shapes = new KnownShapes(program.body());
        Function main = new Function("", 0, List.of());
        all.add(main);
        scope = CodeScope.topLevel(
                main,
                program.kind() != SyntaxTree.Kind.SCRIPT
                        && program.source().text().length() <= LONGEST_COMPONENT);
        main.entry.body = ending.unit(program.body());
    }

    /** The top level, and then every function in it. */
    public List<Function> functions() {
        return all;
    }

    /** The names of the globals, in the order of their numbers. */
    public List<String> globalNames() {
        return scope.globalNames();
    }

    /** The names of the {@code pub fn} functions. */
    public List<String> handlers() {
        return handlers;
    }

    IrNode value(Expr expr) {
        return expr.accept(forValue);
    }

    IrNode valueOrEmpty(@Nullable Expr expr) {
        return expr == null ? IrNode.empty() : value(expr);
    }

    /** As {@link #value}, but the result may be any value. */
    IrNode effect(Expr expr) {
        return expr.accept(forEffect);
    }

    /** The value of what stands before a dot or bracket, where the added built-ins are found too. */
    IrNode receiver(Expr expr) {
        return expr instanceof Expr.Name name
                ? scope.read(resolution.symbolOf(name), Op.READ_GLOBAL_RECEIVER)
                : value(expr);
    }

    /**
     * A value that is tested for being there. A template's optional key often has the name of a built-in function, such
     * as {@code type}, and must not seem to be given.
     */
    IrNode tested(Expr expr) {
        return expr instanceof Expr.Name name && program.kind() != SyntaxTree.Kind.SCRIPT
                ? scope.read(resolution.symbolOf(name), Op.READ_TESTED_GLOBAL)
                : value(expr);
    }

    /** Where the code at hand keeps what a name means. */
    Variable variableOf(Expr.Name name) {
        return scope.variableOf(resolution.symbolOf(name));
    }

    /** The name of the variable that an operand is, for a diagnostic; otherwise "". */
    static String nameOf(Expr operand) {
        return operand instanceof Expr.Name name ? name.text() : "";
    }
}
