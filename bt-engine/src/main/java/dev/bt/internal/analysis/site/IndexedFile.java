package dev.bt.internal.analysis.site;

import dev.bt.internal.analysis.NameResolver;
import dev.bt.internal.analysis.Resolution;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.Span;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.spi.tools.TextRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One resolved file, with the tables that need no other file. Nodes are told apart by identity. */
@SuppressWarnings("IdentityHashMapUsage") // A record's own hash would walk its whole subtree.
public final class IndexedFile {
    private final Path path;
    private final Resolution unit;
    private final boolean hasErrors;
    private final Map<Expr, Expr> parents = new IdentityHashMap<>();
    private final Map<String, List<Span>> keys = new HashMap<>();
    private final Map<String, Integer> texts = new HashMap<>();
    private final List<Expr.Call> calls = new ArrayList<>();
    private final List<Expr.Use> uses = new ArrayList<>();

    public IndexedFile(Path path, SyntaxTree tree) {
        this.path = path;
        this.unit = NameResolver.resolve(tree);
        this.hasErrors = !unit.allErrors().isEmpty();
        for (Expr node : unit.nodes()) {
            for (Expr child : node.children()) {
                parents.put(child, node);
            }
            index(node);
        }
    }

    private void index(Expr node) {
        if (node instanceof Expr.Call call) {
            calls.add(call);
        } else if (node instanceof Expr.StringLiteral text) {
            texts.merge(text.value(), 1, Integer::sum);
        } else if (node instanceof Expr.ObjectLiteral object) {
            object.entries().forEach(entry -> addKey(entry.key(), entry.span()));
        } else if (node instanceof Expr.ClassDeclaration type) {
            type.members().forEach(member -> addKey(member.name(), member.span()));
        } else if (node instanceof Expr.Use use) {
            uses.add(use);
        } else if (node instanceof Expr.Assign assign) {
            if (assign.target() instanceof Expr.Member member) {
                addKey(member.name(), member.span());
            } else if (assign.target() instanceof Expr.Index index && index.key() instanceof Expr.StringLiteral key) {
                addKey(key.value(), key.span());
            }
        }
    }

    private void addKey(String key, Span place) {
        keys.computeIfAbsent(key, absent -> new ArrayList<>()).add(place);
    }

    /** Absolute and normal. */
    public Path path() {
        return path;
    }

    public Path folder() {
        return Objects.requireNonNullElse(path.getParent(), path);
    }

    public Resolution unit() {
        return unit;
    }

    public Source source() {
        return unit.tree().source();
    }

    public boolean isTemplate() {
        return unit.tree().kind() != SyntaxTree.Kind.SCRIPT;
    }

    public boolean isTest() {
        return path.toString().endsWith("_test.bt");
    }

    /** If so, the tree may lack some of what the file defines. */
    public boolean hasErrors() {
        return hasErrors;
    }

    public @Nullable Expr parentOf(Expr node) {
        return parents.get(node);
    }

    /** The call that the node is the callee of, or null. */
    @SuppressWarnings("ReferenceEquality")
    public Expr.@Nullable Call callOf(Expr node) {
        return parents.get(node) instanceof Expr.Call call && call.callee() == node ? call : null;
    }

    /** Where each key of an object or member of a class is given a value. */
    public Map<String, List<Span>> keys() {
        return keys;
    }

    /** How often each string literal occurs. */
    public Map<String, Integer> texts() {
        return texts;
    }

    public List<Expr.Call> calls() {
        return calls;
    }

    List<Expr.Use> uses() {
        return uses;
    }

    /** The writes of a global in this file. */
    public List<Symbol.Write> writesOf(String global) {
        Symbol symbol = unit.globals().get(global);
        return symbol == null ? List.of() : symbol.writes();
    }

    /** From the offset to the end of the word there, or else of one character. */
    public TextRange wordAt(int offset) {
        String text = source().text();
        int start = Math.max(0, Math.min(offset, text.length()));
        int end = start;
        while (end < text.length() && isWordPart(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        boolean takesOne = end == start && end < text.length() && text.charAt(end) >= ' ';
        return range(start, takesOne ? text.offsetByCodePoints(end, 1) : end);
    }

    public static boolean isWordPart(int codePoint) {
        return codePoint == '_' || codePoint == '$' || Character.isLetterOrDigit(codePoint);
    }

    public TextRange range(int start, int end) {
        return new TextRange(point(start), point(Math.max(start, end)));
    }

    private TextRange.Point point(int offset) {
        int line = source().line(offset);
        return new TextRange.Point(line - 1, Math.min(offset, source().text().length()) - source().offset(line, 0));
    }
}
