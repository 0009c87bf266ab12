package dev.bt.cli;

import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.lib.concurrent.stream.Stream;
import dev.bt.internal.lib.concurrent.topic.Topics;
import dev.bt.internal.lib.core.Waiting;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.LoopSource;
import dev.bt.internal.syntax.Program;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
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

    private final Map<String, Declaration> globals = new HashMap<>();
    private final List<Declaration> rejectedMethods = new ArrayList<>();

    /** What each name that the file binds was first given. */
    private final Map<String, Expr> bound = new HashMap<>();

    private final Set<String> passedToTasks = new HashSet<>();

    private final int longestSleep;

    RejectedCalls(List<Declaration> builtins, Settings settings, List<Expr> nodes) {
        longestSleep = settings.number(EngineSettings.IO_TIMEOUT_MS);
        for (Declaration builtin : builtins) {
            if (builtin.receiver() == null) {
                globals.put(builtin.name(), builtin);
            } else if (builtin.inRequest() == InRequest.REJECTED) {
                rejectedMethods.add(builtin);
            }
        }
        nodes.forEach(this::note);
    }

    private void note(Expr node) {
        if (node instanceof Expr.Assign assign && assign.target() instanceof Expr.Name name) {
            bound.putIfAbsent(name.text(), assign.value());
        } else if (node instanceof Expr.Let let && let.value() != null) {
            bound.putIfAbsent(let.name().text(), let.value());
        } else if (node instanceof Expr.FunctionDeclaration declaration) {
            bound.putIfAbsent(declaration.name().text(), declaration.function());
        } else if (taskBody(node) instanceof Expr.Name name) {
            passedToTasks.add(name.text());
        }
    }

    /** A message with its place for each such call. */
    List<String> in(Program program) {
        if (program.body().statements().stream().anyMatch(RejectedCalls::isHandler)) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>();
        for (Expr node : Nodes.under(program.body(), this::runsInRequest)) {
            Fault rejection = node instanceof Expr.Call call
                    ? rejectionOf(call)
                    : node instanceof Expr.For loop ? rejectionOf(loop) : null;
            if (rejection != null) {
                warnings.add(program.source().describe(node.at(), "warning: " + rejection.getMessage()));
            }
        }
        return warnings;
    }

    private @Nullable Fault rejectionOf(Expr.Call call) {
        List<Expr> args = call.args();
        if (callsBuiltin(call, "subscribe") && args.size() > 1) {
            return Topics.callbackRejection();
        }
        if (callsBuiltin(call, "sleep")
                && !args.isEmpty()
                && args.get(0) instanceof Expr.IntLiteral millis
                && millis.value() > longestSleep) {
            return Waiting.longSleepRejection(longestSleep);
        }
        Declaration target = rejectedTarget(call.callee());
        return target == null ? null : Fault.rejection(target.name(), target.rejection());
    }

    private @Nullable Fault rejectionOf(Expr.For loop) {
        return loop.source() instanceof LoopSource.Each each && isStream(each.collection())
                ? Stream.loopRejection()
                : null;
    }

    private boolean isStream(Expr collection) {
        Expr value = collection instanceof Expr.Name name ? bound.get(name.text()) : collection;
        if (!(value instanceof Expr.Call call)) {
            return false;
        }
        if (call.callee() instanceof Expr.Member member && member.name().equals("stream")) {
            Declaration origin = origin(member.receiver());
            return origin != null && origin.name().equals("defworker");
        }
        return callsBuiltin(call, "stream") || callsBuiltin(call, "subscribe");
    }

    private boolean callsBuiltin(Expr.Call call, String builtin) {
        return call.callee() instanceof Expr.Name name && name.text().equals(builtin) && !bound.containsKey(builtin);
    }

    /** A file with a handler is a worker's, and none of it runs in a request. */
    private static boolean isHandler(Expr statement) {
        return statement instanceof Expr.FunctionDeclaration declaration && declaration.pub();
    }

    private boolean runsInRequest(Expr node) {
        if (node instanceof Expr.FunctionDeclaration declaration) {
            return !passedToTasks.contains(declaration.name().text());
        }
        return taskBody(node) == null;
    }

    private static @Nullable Expr taskBody(Expr node) {
        return node instanceof Expr.Call call
                        && call.callee() instanceof Expr.Name name
                        && TASK_STARTERS.contains(name.text())
                        && !call.args().isEmpty()
                ? call.args().get(0)
                : null;
    }

    private @Nullable Declaration rejectedTarget(Expr callee) {
        if (callee instanceof Expr.Name name) {
            Declaration global = bound.containsKey(name.text()) ? null : globals.get(name.text());
            return global != null && global.inRequest() == InRequest.REJECTED ? global : null;
        }
        if (callee instanceof Expr.Member member) {
            for (Declaration method : rejectedMethods) {
                Declaration origin = method.name().equals(member.name()) ? origin(member.receiver()) : null;
                if (origin != null && packageOf(origin).equals(packageOf(method))) {
                    return method;
                }
            }
        }
        return null;
    }

    /** The global built-in that a chain of calls and variables starts from, or null. */
    private @Nullable Declaration origin(Expr receiver) {
        Set<String> followed = new HashSet<>();
        Expr link = receiver;
        while (link != null) {
            if (link instanceof Expr.Call call) {
                link = call.callee();
            } else if (link instanceof Expr.Member member) {
                link = member.receiver();
            } else if (link instanceof Expr.Name name && followed.add(name.text())) {
                link = bound.get(name.text());
                if (link == null) {
                    return globals.get(name.text());
                }
            } else {
                return null;
            }
        }
        return null;
    }

    private static String packageOf(Declaration builtin) {
        return builtin.owner().substring(0, builtin.owner().lastIndexOf('.') + 1);
    }
}
