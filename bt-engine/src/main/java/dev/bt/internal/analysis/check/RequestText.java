package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.analysis.site.ValueType;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.LoopSource;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.spi.tools.GlobalObject.Sent;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Traces values back to the request, within one file. A variable is what its last write before that place made it, and
 * is trusted once a condition has examined it.
 */
@SuppressWarnings("IdentityHashMapUsage") // A record's own hash would walk its whole subtree.
final class RequestText {
    private static final int DEEPEST = 500;

    private final Inference code;
    private final IndexedFile file;
    private final Map<Expr, Optional<Sent>> known = new IdentityHashMap<>();

    /** What loop variables, destructured names and the parameters of handlers are a part of. */
    private final Map<Expr.Name, Expr> wholes = new IdentityHashMap<>();

    private final Set<Expr.Name> handlerParameters = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Symbol, Integer> firstExamined = new HashMap<>();

    RequestText(Inference code, List<Expr.Function> handlers) {
        this.code = code;
        this.file = code.file();
        handlers.forEach(handler -> handler.params().forEach(param -> handlerParameters.add(param.name())));
        for (Expr node : file.unit().nodes()) {
            if (node instanceof Expr.For loop && loop.source() instanceof LoopSource.Each each) {
                loop.variables().stream()
                        .filter(name -> !name.equals(loop.key()))
                        .forEach(name -> wholes.put(name, each.collection()));
            } else if (node instanceof Expr.Destructure parts) {
                parts.names().forEach(name -> wholes.put(name, parts.value()));
            } else if (node instanceof Expr.Name name && isExamined(name)) {
                firstExamined.merge(file.unit().symbolOf(name), name.at(), Math::min);
            }
        }
    }

    /** As in {@code if !COLUMNS.contains(name)} or {@code if name == 'price'}. */
    private boolean isExamined(Expr.Name name) {
        Expr test = file.parentOf(name);
        boolean examines = (test instanceof Expr.Call call && call.callee() instanceof Expr.Member)
                || (test instanceof Expr.Binary equality
                        && equality.right() instanceof Expr.StringLiteral text
                        && !text.value().isEmpty()
                        && equality.op() != BinaryOp.ADD);
        while (examines && test != null) {
            Expr parent = file.parentOf(test);
            if (parent instanceof Expr.If choice) {
                return choice.condition().span().equals(test.span());
            }
            test = parent instanceof Expr.Unary || parent instanceof Expr.Logical ? parent : null;
        }
        return false;
    }

    /** Whether the value may be a text that a visitor chose. */
    boolean isIn(Expr node) {
        return sent(node, 0) == Sent.TEXT;
    }

    private @Nullable Sent sent(@Nullable Expr node, int depth) {
        if (node == null || depth > DEEPEST) {
            return null;
        }
        Optional<Sent> answer = known.get(node);
        if (answer == null) {
            known.put(node, Optional.empty());
            answer = Optional.ofNullable(trace(node, depth + 1));
            known.put(node, answer);
        }
        return answer.orElse(null);
    }

    private @Nullable Sent trace(Expr node, int depth) {
        Inference.HostKey key = code.hostKeyAt(node);
        if (key != null) {
            return key.object().requestKeys().get(key.key());
        } else if (node instanceof Expr.Name name) {
            return ofVariable(name, depth);
        } else if (node instanceof Expr.Member member) {
            return textIfAny(depth, member.receiver());
        } else if (node instanceof Expr.Index index) {
            return textIfAny(depth, index.receiver());
        } else if (node instanceof Expr.Binary sum && sum.op() == BinaryOp.ADD) {
            return textIfAny(depth, sum.right(), sum.left());
        } else if (node instanceof Expr.Logical logical) {
            Sent left = logical.op() == Expr.Logical.Op.AND ? null : sent(logical.left(), depth);
            return left != null ? left : sent(logical.right(), depth);
        } else if (node instanceof Expr.If choice) {
            Sent then = sent(choice.then(), depth);
            return then != null ? then : sent(choice.otherwise(), depth);
        } else if (node instanceof Expr.Block block && !block.statements().isEmpty()) {
            return sent(block.statements().get(block.statements().size() - 1), depth);
        } else if (node instanceof Expr.Template template && !escapes(template)) {
            return textIfAny(depth, inserted(template).toArray(Expr[]::new));
        }
        return node instanceof Expr.Call call ? ofCall(call, depth) : null;
    }

    boolean escapes(Expr.Template template) {
        return template.kind() == Expr.Template.Kind.HTML || file.unit().tree().kind() == SyntaxTree.Kind.TEMPLATE;
    }

    /** The code of its tags, without the heads of its blocks. */
    List<Expr> inserted(Expr.Template template) {
        return template.children().stream().filter(file.unit()::isTagCode).toList();
    }

    private @Nullable Sent textIfAny(int depth, Expr... parts) {
        for (Expr part : parts) {
            if (sent(part, depth) != null) {
                return Sent.TEXT;
            }
        }
        return null;
    }

    private @Nullable Sent ofVariable(Expr.Name name, int depth) {
        Symbol symbol = file.unit().symbolOf(name);
        if (firstExamined.getOrDefault(symbol, Integer.MAX_VALUE) < name.at()) {
            return null;
        }
        List<Symbol.Write> writes = symbol.writes();
        for (int i = writes.size() - 1; i >= 0; i--) {
            Expr.Name target = writes.get(i).name();
            Expr value = writes.get(i).value();
            if (target.at() >= name.at() || (value != null && value.span().end() > name.at())) {
                continue;
            }
            if (handlerParameters.contains(target)) {
                return Sent.FIELDS;
            } else if (wholes.containsKey(target)) {
                return textIfAny(depth, wholes.get(target));
            } else if (file.parentOf(target) instanceof Expr.Assign assign && assign.op() == BinaryOp.ADD) {
                return textIfAny(depth, assign.value(), target);
            }
            return sent(value, depth);
        }
        return null;
    }

    /** A method that makes text of text passes it on, unless a pattern has a say in what stays. */
    private @Nullable Sent ofCall(Expr.Call call, int depth) {
        if (code.hostKeyAt(call.callee()) != null) {
            return sent(call.callee(), depth);
        }
        KnownBuiltins builtins = code.site().builtins();
        if (call.callee() instanceof Expr.Member member) {
            Declaration ofText = builtins.method(ValueType.STRING, member.name());
            Declaration method = ofText != null ? ofText : builtins.method(ValueType.ARRAY, member.name());
            boolean passesOn = method != null
                    && ValueType.STRING.equals(builtins.resultOf(method))
                    && call.args().stream().noneMatch(Expr.RegexLiteral.class::isInstance);
            return passesOn ? textIfAny(depth, member.receiver()) : null;
        }
        Declaration function = code.builtinAt(call.callee());
        return function != null && function.name().equals("string")
                ? textIfAny(depth, call.args().toArray(Expr[]::new))
                : null;
    }
}
