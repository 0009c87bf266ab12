package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.analysis.site.ValueType;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.text.Spelling;
import dev.bt.spi.tools.GlobalObject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the methods and properties that a value lacks. */
final class UnknownMembers {
    private final Inference code;
    private final KnownBuiltins builtins;
    private final Findings findings;

    UnknownMembers(Inference code, Findings findings) {
        this.code = code;
        this.builtins = code.site().builtins();
        this.findings = findings;
    }

    void check() {
        for (Expr node : code.file().unit().nodes()) {
            if (node instanceof Expr.Member member && !member.name().isEmpty() && code.builtinAt(member) == null) {
                GlobalObject object = code.objectAt(member.receiver());
                if (object != null) {
                    key(object, member);
                } else if (code.file().callOf(member) != null) {
                    method(member);
                } else {
                    property(member);
                }
            }
        }
    }

    private void key(GlobalObject object, Expr.Member member) {
        String name = member.name();
        if (!object.keys().contains(name) && !isAssigned(object, name)) {
            findings.errorIf(
                    code.file().callOf(member) != null,
                    member.at(),
                    object.name() + " has no key '" + name + "'" + Spelling.suggestion(name, object.keys()));
        }
    }

    private boolean isAssigned(GlobalObject object, String key) {
        for (IndexedFile file : code.neighbourhood().files()) {
            Symbol global = file.unit().globals().get(object.name());
            for (Symbol.Read read : global == null ? List.<Symbol.Read>of() : global.reads()) {
                if (file.parentOf(read.name()) instanceof Expr.Member member
                        && member.name().equals(key)
                        && file.parentOf(member) instanceof Expr.Assign assign
                        && assign.target().equals(member)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void method(Expr.Member member) {
        String name = member.name();
        ValueType type = code.receiverType(member);
        boolean someTypeHasIt = builtins.methodsOfAnyType().containsKey(name);
        if (type != null && !type.equals(ValueType.OBJECT)) {
            findings.error(
                    member.at(),
                    type.name() + " has no method '" + name + "'"
                            + Spelling.suggestion(name, code.methodsOf(member).keySet()));
        } else if (!someTypeHasIt && !name.equals("new") && !code.site().keys().contains(name) && !hasHost()) {
            // A key may also be computed, so only a near miss counts.
            Set<String> known = new LinkedHashSet<>(code.methodsOf(member).keySet());
            known.addAll(code.site().keys());
            known.add("new");
            String advice = Spelling.typoSuggestion(name, known);
            if (!advice.isEmpty()) {
                findings.warning(member.at(), "no type, object or class has a method '" + name + "'" + advice);
            }
        }
    }

    /** A host's objects have methods of any name. */
    private boolean hasHost() {
        return code.site().root().hasJavaCode() || !builtins.setup().hostNames().isEmpty();
    }

    private void property(Expr.Member member) {
        String name = member.name();
        ValueType type = code.typeOf(member.receiver());
        Declaration global = member.receiver() instanceof Expr.Name receiver ? code.builtinAt(receiver) : null;
        if (name.equals("length") && (ValueType.STRING.equals(type) || ValueType.ARRAY.equals(type))) {
            findings.error(member.at(), "there is no 'length'; use len()");
        } else if (type != null && global != null && !builtins.engine().hasProperty(global, name)) {
            findings.warning(
                    member.at(),
                    global.name() + " has no property '" + name + "'"
                            + Spelling.suggestion(name, builtins.methods(type).keySet()));
        }
    }
}
