package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.tools.GlobalObject;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds comparisons with {@code null} of what is {@code empty} when it is missing. */
final class NullComparisons {
    private static final Set<BinaryOp> EQUALITIES =
            EnumSet.of(BinaryOp.EQUAL, BinaryOp.NOT_EQUAL, BinaryOp.SAME, BinaryOp.NOT_SAME);

    private final Inference code;
    private final Findings findings;

    NullComparisons(Inference code, Findings findings) {
        this.code = code;
        this.findings = findings;
    }

    void check() {
        for (Expr node : code.file().unit().nodes()) {
            if (node instanceof Expr.Binary test
                    && EQUALITIES.contains(test.op())
                    && ((isNull(test.right()) && isNeverNull(test.left()))
                            || (isNull(test.left()) && isNeverNull(test.right())))) {
                findings.warning(
                        test.at(),
                        "this value is never null: when it is missing it is empty; use is_empty(x), or compare it with empty");
            }
        }
    }

    private static boolean isNull(Expr node) {
        return node instanceof Expr.Constant constant && constant.kind() == Expr.Constant.Kind.NULL;
    }

    private boolean isNeverNull(Expr node) {
        if (!(node instanceof Expr.Name name)) {
            return isEmptyIfMissing(code, node);
        }
        List<Inference.Definition> writes = code.definitionsOf(name);
        return !writes.isEmpty()
                && writes.stream()
                        .allMatch(each -> isEmptyIfMissing(
                                code.site().inference(each.file()), each.write().value()));
    }

    private static boolean isEmptyIfMissing(Inference code, @Nullable Expr node) {
        if (node instanceof Expr.Call call) {
            Declaration builtin = code.builtinAt(call.callee());
            return builtin != null && builtin.mayGiveEmpty() && code.typeOf(call) != null;
        }
        Expr holder = node instanceof Expr.Member member
                ? member.receiver()
                : node instanceof Expr.Index index ? index.receiver() : null;
        Inference.HostKey key = holder == null ? null : code.hostKeyAt(holder);
        return key != null && key.object().requestKeys().get(key.key()) == GlobalObject.Sent.FIELDS;
    }
}
