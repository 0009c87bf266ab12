package dev.bt.internal.analysis.check;

import dev.bt.annot.InRequest;
import dev.bt.internal.analysis.Resolution;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.EngineFacts;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.LoopSource;
import dev.bt.spi.value.Fault;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the calls in one file that a web request would reject. */
final class RejectedCalls {
    private static final Set<String> TASK_STARTERS = Set.of("task", "deftask", "stream");

    private final EngineFacts engine;
    private final Resolution unit;
    private final Inference code;
    private final Findings findings;
    private final Set<Symbol> passedToTasks = new HashSet<>();

    RejectedCalls(Inference code, Findings findings) {
        this.engine = code.site().builtins().engine();
        this.unit = code.file().unit();
        this.code = code;
        this.findings = findings;
    }

    void check() {
        if (code.file().isTest()
                || code.site().runsSeparately(code.file())
                || unit.tree().body().statements().stream().anyMatch(RejectedCalls::isHandler)) {
            return;
        }
        for (Expr node : unit.nodes()) {
            if (taskBody(node) instanceof Expr.Name name) {
                passedToTasks.add(unit.symbolOf(name));
            }
        }

        int taskEnd = 0;
        for (Expr node : unit.nodes()) {
            if (node.span().start() >= taskEnd) {
                String rejection = node instanceof Expr.Call call
                        ? rejectionOf(call)
                        : node instanceof Expr.For loop ? rejectionOf(loop) : null;
                if (rejection != null) {
                    findings.warning(node.at(), rejection);
                }
                taskEnd = holdsTaskCode(node) ? node.span().end() : taskEnd;
            }
        }
    }

    private @Nullable String rejectionOf(Expr.Call call) {
        List<Expr> args = call.args();
        if (callsBuiltin(call, "subscribe") && args.size() > 1) {
            return engine.subscriberRejection();
        }
        if (callsBuiltin(call, "sleep") && !args.isEmpty() && args.get(0) instanceof Expr.IntLiteral millis) {
            return engine.sleepRejection(millis.value());
        }
        Declaration target = code.builtinAt(call.callee());
        return target == null || target.inRequest() != InRequest.REJECTED
                ? null
                : Fault.rejection(target.name(), target.rejection()).getMessage();
    }

    private @Nullable String rejectionOf(Expr.For loop) {
        return loop.source() instanceof LoopSource.Each each && isStream(each.collection())
                ? engine.streamLoopRejection()
                : null;
    }

    private boolean isStream(Expr collection) {
        Expr value = collection instanceof Expr.Name name ? unit.symbolOf(name).firstValue() : collection;
        return value instanceof Expr.Call call && (callsBuiltin(call, "stream") || callsBuiltin(call, "subscribe"));
    }

    private boolean callsBuiltin(Expr.Call call, String name) {
        Declaration callee = code.builtinAt(call.callee());
        return callee != null && callee.name().equals(name);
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
}
