package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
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
    final Map<String, Symbol> globals = new LinkedHashMap<>();
    final List<Symbol> written = new ArrayList<>();
    final List<TemplatePart.RenderBlock> renderBlocks = new ArrayList<>();

    /** The tag or {@code #if} that each piece of code directly belongs to. */
    final Map<Expr, TemplatePart> holders = new IdentityHashMap<>();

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

    /** The globals that the unit mentions, by name. */
    public Map<String, Symbol> globals() {
        return Collections.unmodifiableMap(globals);
    }

    /** The locals and globals that the unit declares or assigns. */
    public List<Symbol> writtenSymbols() {
        return Collections.unmodifiableList(written);
    }

    public List<TemplatePart.RenderBlock> renderBlocks() {
        return Collections.unmodifiableList(renderBlocks);
    }

    /** Whether the name is all that a tag holds, so that it cannot mean a built-in. */
    public boolean isWholeTag(Expr.Name name) {
        return holders.get(name) instanceof TemplatePart.Variable;
    }

    public boolean isBlockCondition(Expr node) {
        return holders.get(node) instanceof TemplatePart.IfBlock;
    }

    /** Whether the node is the code of a tag that inserts something. */
    public boolean isTagCode(Expr node) {
        return holders.containsKey(node) && !isBlockCondition(node);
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
