package dev.bt.internal.analysis.site;

import dev.bt.annot.Takes;
import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.tools.GlobalObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of one file mean. It answers only what is sure, and otherwise null. A variable has a type if all
 * its writes agree, in whatever order they run.
 */
@SuppressWarnings("IdentityHashMapUsage") // A record's own hash would walk its whole subtree.
public final class Inference {
    private static final int DEEPEST = 200;

    /** A write, and the file that holds it. */
    public record Definition(IndexedFile file, Symbol.Write write) {}

    /** A key of a host's object, such as {@code web.get}. */
    public record HostKey(GlobalObject object, String key) {}

    private final IndexedFile file;
    private final SiteGraph site;
    private final KnownBuiltins builtins;
    private final Map<Object, Optional<ValueType>> types = new IdentityHashMap<>();
    private final Map<Symbol, List<Definition>> definitions = new HashMap<>();
    private @Nullable Neighbourhood neighbourhood;
    private @Nullable Boolean runsCode;

    Inference(IndexedFile file, SiteGraph site) {
        this.file = file;
        this.site = site;
        this.builtins = site.builtins();
    }

    public IndexedFile file() {
        return file;
    }

    public SiteGraph site() {
        return site;
    }

    public Neighbourhood neighbourhood() {
        if (neighbourhood == null) {
            neighbourhood = new Neighbourhood(file, site);
        }
        return neighbourhood;
    }

    boolean runsCode() {
        if (runsCode == null) {
            runsCode = file.unit().globals().keySet().stream()
                    .map(builtins::global)
                    .anyMatch(builtin -> builtin != null && builtin.roleOf(0) == Takes.Role.CODE);
        }
        return runsCode;
    }

    /** Every write of what the name means, in any file that may share a run with this one. */
    public List<Definition> definitionsOf(Expr.Name name) {
        return definitions.computeIfAbsent(file.unit().symbolOf(name), symbol -> {
            List<Definition> all = new ArrayList<>();
            symbol.writes().forEach(write -> all.add(new Definition(file, write)));
            for (IndexedFile other : symbol.owner() == null ? site.writersOf(symbol.name()) : List.<IndexedFile>of()) {
                if (!other.equals(file) && neighbourhood().files().contains(other)) {
                    other.writesOf(symbol.name()).forEach(write -> all.add(new Definition(other, write)));
                }
            }
            return all;
        });
    }

    /** The first write of each variable that code in this scope can see, by name and nearest first. */
    public Map<String, Symbol.Write> variablesIn(@Nullable LexicalScope innermost) {
        List<Symbol> symbols = new ArrayList<>();
        for (LexicalScope scope = innermost; scope != null; scope = scope.parent()) {
            symbols.addAll(scope.locals());
        }
        neighbourhood()
                .files()
                .forEach(other -> symbols.addAll(other.unit().globals().values()));
        Map<String, Symbol.Write> variables = new LinkedHashMap<>();
        for (Symbol symbol : symbols) {
            if (!symbol.writes().isEmpty() && !symbol.name().isEmpty()) {
                variables.putIfAbsent(symbol.name(), symbol.writes().get(0));
            }
        }
        return variables;
    }

    /** The built-in methods that may follow the member's dot: those of every type, if its receiver's is unknown. */
    public Map<String, Declaration> methodsOf(Expr.Member member) {
        ValueType type = receiverType(member);
        Map<String, Declaration> methods =
                new LinkedHashMap<>(type == null ? builtins.methodsOfAnyType() : builtins.methods(type));
        if (member.receiver() instanceof Expr.Name name && builtinAt(name) != null) {
            if (type == null) {
                methods.clear();
            }
            String prefix = name.text() + ".";
            builtins.globals().stream()
                    .filter(global -> global.name().startsWith(prefix))
                    .forEach(global -> methods.put(global.name().substring(prefix.length()), global));
        }
        return methods;
    }

    private boolean isUnset(Expr.Name name) {
        return file.unit().symbolOf(name).owner() == null && definitionsOf(name).isEmpty();
    }

    /** The built-in that a name or a member means, unless something may hide it. */
    public @Nullable Declaration builtinAt(Expr node) {
        return builtinAt(node, 0);
    }

    private @Nullable Declaration builtinAt(Expr node, int depth) {
        if (node instanceof Expr.Name name) {
            Declaration global = builtins.global(name.text());
            if (global == null
                    || !isUnset(name)
                    || (builtins.isForTests(global) && !neighbourhood().isTest())) {
                return null;
            }
            return mayBeData(name, global) ? null : global;
        }
        if (!(node instanceof Expr.Member member)) {
            return null;
        }
        HostKey key = hostKeyAt(member);
        if (key != null) {
            return builtins.function(key.object, key.key);
        }
        Declaration dotted = member.receiver() instanceof Expr.Name name && builtinAt(name, depth) != null
                ? builtins.global(name.text() + "." + member.name())
                : null;
        ValueType type = dotted != null ? null : receiverType(member, depth);
        if (type == null || (type.equals(ValueType.OBJECT) && site.keys().contains(member.name()))) {
            return dotted;
        }
        return builtins.method(type, member.name());
    }

    /** A template's data hides a built-in from everything but a call. */
    private boolean mayBeData(Expr.Name name, Declaration builtin) {
        boolean isLikelyKey = builtin.parameters() != null || (file.isTemplate() && !name.isConstant());
        return file.callOf(name) == null
                && ((isLikelyKey && neighbourhood().isOpen())
                        || neighbourhood().given().contains(name.text()));
    }

    public @Nullable GlobalObject objectAt(Expr node) {
        GlobalObject object = node instanceof Expr.Name name ? builtins.object(name.text()) : null;
        return object != null && isUnset((Expr.Name) node) ? object : null;
    }

    /** For {@code web.get}, and for {@code get} after a {@code use}. */
    public @Nullable HostKey hostKeyAt(Expr node) {
        if (node instanceof Expr.Member member) {
            GlobalObject object = objectAt(member.receiver());
            return object == null ? null : new HostKey(object, member.name());
        }
        if (node instanceof Expr.Name name) {
            List<Definition> writes = definitionsOf(name);
            for (Expr.Use use : file.uses()) {
                GlobalObject object = objectAt(use.value());
                if (object != null
                        && (use.names().isEmpty()
                                ? writes.isEmpty() && object.imported().contains(name.text())
                                : writes.size() == 1
                                        && use.names()
                                                .contains(writes.get(0).write.name()))) {
                    return new HostKey(object, name.text());
                }
            }
        }
        return null;
    }

    /** The type whose methods the member is among. For {@code date.year} it is that of {@code date()}. */
    public @Nullable ValueType receiverType(Expr.Member member) {
        return receiverType(member, 0);
    }

    private @Nullable ValueType receiverType(Expr.Member member, int depth) {
        Declaration global = member.receiver() instanceof Expr.Name name ? builtinAt(name, depth) : null;
        return global != null && global.constructor()
                ? builtins.resultOf(global)
                : typeOf(member.receiver(), depth + 1);
    }

    public @Nullable ValueType typeOf(Expr node) {
        return typeOf(node, 0);
    }

    private @Nullable ValueType typeOf(Expr node, int depth) {
        Object key =
                node instanceof Expr.Name name && !isUnset(name) ? file.unit().symbolOf(name) : node;
        Optional<ValueType> known = types.get(key);
        if (known == null) {
            // A value that depends on itself has no sure type.
            types.put(key, Optional.empty());
            known = Optional.ofNullable(depth > DEEPEST ? null : infer(node, depth + 1));
            types.put(key, known);
        }
        return known.orElse(null);
    }

    private @Nullable ValueType infer(Expr node, int depth) {
        if (node instanceof Expr.StringLiteral || node instanceof Expr.Template) {
            return ValueType.STRING;
        } else if (node instanceof Expr.IntLiteral || node instanceof Expr.FloatLiteral) {
            return ValueType.NUMBER;
        } else if (node instanceof Expr.ArrayLiteral) {
            return ValueType.ARRAY;
        } else if (node instanceof Expr.ObjectLiteral) {
            return ValueType.OBJECT;
        } else if (node instanceof Expr.RegexLiteral || node instanceof Expr.SqlLiteral) {
            return builtins.resultOf(
                    Objects.requireNonNull(builtins.global(node instanceof Expr.SqlLiteral ? "sql" : "regex")));
        } else if (node instanceof Expr.Name name) {
            return ofName(name, depth);
        } else if (node instanceof Expr.Call call) {
            Declaration callee = builtinAt(call.callee(), depth);
            return callee == null || callee.parameters() == null ? null : builtins.resultOf(callee);
        } else if (node instanceof Expr.Block block && block.statements().size() == 1) {
            return typeOf(block.statements().get(0), depth);
        } else if (node instanceof Expr.Binary sum && sum.op() == BinaryOp.ADD) {
            boolean joins = ValueType.STRING.equals(typeOf(sum.right(), depth))
                    || ValueType.STRING.equals(typeOf(sum.left(), depth));
            return joins ? ValueType.STRING : null;
        }
        return null;
    }

    private @Nullable ValueType ofName(Expr.Name name, int depth) {
        if (isUnset(name)) {
            Declaration constant = builtinAt(name, depth);
            return constant != null && constant.parameters() == null ? builtins.resultOf(constant) : null;
        }
        boolean isGlobal = file.unit().symbolOf(name).owner() == null;
        if (isGlobal
                && (builtins.global(name.text()) != null
                        || neighbourhood().isOpen()
                        || neighbourhood().given().contains(name.text()))) {
            return null;
        }
        ValueType agreed = null;
        for (Definition definition : definitionsOf(name)) {
            Expr value = definition.write.value();
            ValueType type =
                    value == null ? null : site.inference(definition.file).typeOf(value, depth);
            if (type == null || (agreed != null && !agreed.equals(type))) {
                return null;
            }
            agreed = type;
        }
        return agreed;
    }
}
