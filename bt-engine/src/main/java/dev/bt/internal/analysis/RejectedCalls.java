package dev.bt.internal.analysis;

import dev.bt.internal.analysis.EngineFacts.BuiltinFacts;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.LoopSource;
import dev.bt.spi.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls in one file that a web request would reject. Values have no types before they run, so a method counts
 * only if its receiver can be traced to a built-in of the same module, as in {@code p = process('ls')  p.wait()}.
 */
final class RejectedCalls {
    private static final Set<String> TASK_STARTERS = Set.of("task", "deftask", "stream");

    private final EngineFacts engine;
    private final Resolution unit;
    private final Map<String, BuiltinFacts> globals = new HashMap<>();
    private final List<BuiltinFacts> rejectedMethods = new ArrayList<>();
    private final Set<Symbol> passedToTasks = new HashSet<>();

    RejectedCalls(EngineFacts engine, Resolution unit) {
        this.engine = engine;
        this.unit = unit;
        for (BuiltinFacts builtin : engine.builtins()) {
            if (builtin.isGlobal()) {
                globals.put(builtin.name(), builtin);
            } else if (builtin.rejection() != null) {
                rejectedMethods.add(builtin);
            }
        }
    }

    List<Finding> find() {
        if (unit.tree().body().statements().stream().anyMatch(RejectedCalls::isHandler)) {
            return List.of();
        }
        for (Expr node : unit.nodes()) {
            if (taskBody(node) instanceof Expr.Name name) {
                passedToTasks.add(unit.symbolOf(name));
            }
        }
        List<Finding> warnings = new ArrayList<>();
        int taskEnd = 0;
        for (Expr node : unit.nodes()) {
            if (node.span().start() >= taskEnd) {
                String rejection = node instanceof Expr.Call call
                        ? rejectionOf(call)
                        : node instanceof Expr.For loop ? rejectionOf(loop) : null;
                if (rejection != null) {
                    warnings.add(Findings.warning(unit.tree().source(), node.at(), rejection));
                }
                taskEnd = holdsTaskCode(node) ? node.span().end() : taskEnd;
            }
        }
        return warnings;
    }

    private @Nullable String rejectionOf(Expr.Call call) {
        List<Expr> args = call.args();
        if (callsBuiltin(call, "subscribe") && args.size() > 1) {
            return engine.subscriberRejection();
        }
        if (callsBuiltin(call, "sleep") && !args.isEmpty() && args.get(0) instanceof Expr.IntLiteral millis) {
            return engine.sleepRejection(millis.value());
        }
        BuiltinFacts target =
                call.callee() instanceof Expr.Member member ? rejectedMethod(member) : builtin(call.callee());
        return target == null ? null : target.rejection();
    }

    private @Nullable String rejectionOf(Expr.For loop) {
        return loop.source() instanceof LoopSource.Each each && isStream(each.collection())
                ? engine.streamLoopRejection()
                : null;
    }

    private boolean isStream(Expr collection) {
        Expr value = collection instanceof Expr.Name name ? unit.symbolOf(name).firstValue() : collection;
        if (!(value instanceof Expr.Call call)) {
            return false;
        }
        if (call.callee() instanceof Expr.Member member && member.name().equals("stream")) {
            BuiltinFacts origin = origin(member.receiver());
            return origin != null && origin.name().equals("defworker");
        }
        return callsBuiltin(call, "stream") || callsBuiltin(call, "subscribe");
    }

    private boolean callsBuiltin(Expr.Call call, String name) {
        BuiltinFacts callee = builtin(call.callee());
        return callee != null && callee.name().equals(name);
    }

    /** The built-in that an expression names, unless a variable hides it. */
    private @Nullable BuiltinFacts builtin(Expr node) {
        return node instanceof Expr.Name name && unit.symbolOf(name).writes().isEmpty()
                ? globals.get(name.text())
                : null;
    }

    /** A file with a handler is a worker's, and none of it runs in a request. */
    private static boolean isHandler(Expr statement) {
        return statement instanceof Expr.FunctionDeclaration declaration && declaration.pub();
    }

    private boolean holdsTaskCode(Expr node) {
        return node instanceof Expr.FunctionDeclaration declaration
                ? passedToTasks.contains(unit.symbolOf(declaration.name()))
                : taskBody(node) != null;
    }

    /** Goes by the spelling, since {@code task = task(...)} still starts one. */
    private static @Nullable Expr taskBody(Expr node) {
        return node instanceof Expr.Call call
                        && call.callee() instanceof Expr.Name name
                        && TASK_STARTERS.contains(name.text())
                        && !call.args().isEmpty()
                ? call.args().get(0)
                : null;
    }

    private @Nullable BuiltinFacts rejectedMethod(Expr.Member callee) {
        for (BuiltinFacts method : rejectedMethods) {
            BuiltinFacts origin = method.name().equals(callee.name()) ? origin(callee.receiver()) : null;
            if (origin != null && origin.module().equals(method.module())) {
                return method;
            }
        }
        return null;
    }

    /** The global built-in that a chain of calls and variables starts from, or null. */
    private @Nullable BuiltinFacts origin(Expr receiver) {
        Set<Symbol> followed = new HashSet<>();
        Expr link = receiver;
        while (true) {
            if (link instanceof Expr.Call call) {
                link = call.callee();
            } else if (link instanceof Expr.Member member) {
                link = member.receiver();
            } else if (link instanceof Expr.Name name && followed.add(unit.symbolOf(name))) {
                link = unit.symbolOf(name).firstValue();
                if (link == null) {
                    return builtin(name);
                }
            } else {
                return null;
            }
        }
    }
}
