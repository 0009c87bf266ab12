package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the {@link NameResolver} found in one tree. Nodes are told apart by identity. */
@SuppressWarnings("IdentityHashMapUsage") // A record's own hash would walk its whole subtree.
public final class Resolution {
    private final SyntaxTree tree;
    final List<Expr> nodes = new ArrayList<>();
    final Map<Expr.Name, Symbol> symbols = new IdentityHashMap<>();
    final Map<Expr.Function, LexicalScope> scopes = new IdentityHashMap<>();
    final Map<Expr, Expr> jumpTargets = new IdentityHashMap<>();
    final UnitErrors errors;
    final Map<TemplatePart, UnitErrors> tagErrors = new IdentityHashMap<>();

    Resolution(SyntaxTree tree) {
        this.tree = tree;
        this.errors = new UnitErrors(tree.errors());
    }

    public SyntaxTree tree() {
        return tree;
    }

    /** Every node, parents first, with what could be read of malformed tags. */
    public List<Expr> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** What any name in the tree means, whether it is read, written or declared there. */
    public Symbol symbolOf(Expr.Name name) {
        return Objects.requireNonNull(symbols.get(name));
    }

    public LexicalScope scopeOf(Expr.Function function) {
        return Objects.requireNonNull(scopes.get(function));
    }

    /** The loop that a {@code break} or {@code continue} means, or null if that is an error. */
    public @Nullable Expr loopOf(Expr jump) {
        return jumpTargets.get(jump);
    }

    /** The error that keeps the unit from running, or null. */
    public @Nullable SyntaxError firstError() {
        return errors.first();
    }

    /** The error that is a fault when this tag is reached, or null. */
    public @Nullable SyntaxError firstErrorIn(TemplatePart tag) {
        UnitErrors found = tagErrors.get(tag);
        return found == null ? null : found.first();
    }

    /** The errors of the unit and of all its tags, in no particular order. */
    public List<SyntaxError> allErrors() {
        List<SyntaxError> all = errors.all();
        for (UnitErrors tag : tagErrors.values()) {
            all.addAll(tag.all());
        }
        return all;
    }
}
