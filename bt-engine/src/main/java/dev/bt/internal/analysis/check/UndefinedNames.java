package dev.bt.internal.analysis.check;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.FileLink;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.spi.text.Spelling;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the globals that are called or read, but that nothing defines. */
final class UndefinedNames {
    /** What to write for the globals of JavaScript, and for their functions. */
    private static final Map<String, String> FROM_JAVASCRIPT = Map.ofEntries(
            Map.entry("JSON", "json(value) or text.parse_json()"),
            Map.entry("JSON.stringify", "json(value)"),
            Map.entry("JSON.parse", "text.parse_json()"),
            Map.entry("console", "echo(value) or log.info(text)"),
            Map.entry("Object", "the object's own methods, such as value.keys()"),
            Map.entry("Array", "array(value), or type(value) == 'Array'"),
            Map.entry("Date", "date()"),
            Map.entry("Promise", "task(f) and await_all(tasks)"),
            Map.entry("parseInt", "int(text)"),
            Map.entry("parseFloat", "float(text)"),
            Map.entry("encodeURIComponent", "url(text).encode()"),
            Map.entry("fetch", "reqwest(url).send()"),
            Map.entry("require", "include(path)"),
            Map.entry("undefined", "empty"));

    private final Inference code;
    private final IndexedFile file;
    private final KnownBuiltins builtins;
    private final Findings findings;

    UndefinedNames(Inference code, Findings findings) {
        this.code = code;
        this.file = code.file();
        this.builtins = code.site().builtins();
        this.findings = findings;
    }

    void check() {
        for (Symbol global : file.unit().globals().values()) {
            String text = global.name();
            if (text.isEmpty()
                    || text.equals(LexicalScope.THIS)
                    || builtins.object(text) != null
                    || builtins.setup().hostNames().contains(text)) {
                continue;
            }
            List<Symbol.Read> unset = global.reads().stream()
                    .filter(read -> !isDefined(read.name()))
                    .toList();
            if (!unset.isEmpty() && !isSetAtAll(unset.get(0).name())) {
                report(global, unset);
            }
        }
    }

    private boolean isDefined(Expr.Name name) {
        Declaration builtin = builtins.global(name.text());
        if (builtin == null
                || (builtins.isForTests(builtin) && !code.neighbourhood().isTest())) {
            return false;
        }
        return builtin.added()
                ? file.callOf(name) != null || file.parentOf(name) instanceof Expr.Member
                : !file.unit().isWholeTag(name);
    }

    /** {@code n += 1} alone gives a variable no first value. */
    private boolean isSetAtAll(Expr.Name name) {
        for (Inference.Definition definition : code.definitionsOf(name)) {
            Expr write = definition.file().parentOf(definition.write().name());
            if (!(write instanceof Expr.Assign assign && assign.op() != null)) {
                return true;
            }
        }
        return code.neighbourhood().given().contains(name.text());
    }

    private void report(Symbol global, List<Symbol.Read> reads) {
        String text = global.name();
        Set<String> known = knownNames(reads.get(0).scope());
        known.remove(text);
        String nearest = Spelling.suggestion(text, known);
        boolean isTypo = !Spelling.typoSuggestion(text, known).isEmpty();
        boolean isTested = global.reads().stream().anyMatch(read -> isTested(read.name()));
        String withheld = withheldLocal(text);
        for (Symbol.Read read : reads) {
            Expr.Name name = read.name();
            Expr.Member method =
                    file.parentOf(name) instanceof Expr.Member member && file.callOf(member) != null ? member : null;
            String called = method == null ? text : text + "." + method.name();
            String instead = FROM_JAVASCRIPT.getOrDefault(called, FROM_JAVASCRIPT.get(text));
            String advice = instead != null ? "; use " + instead : nearest;
            if (withheld != null) {
                findings.warning(name.at(), withheld);
            } else if (file.callOf(name) != null || (method != null && instead != null)) {
                findings.errorIf(
                        !isTested && !mayBeDefinedUnseen(),
                        name.at(),
                        "the function '" + called + "' is not defined" + advice);
            } else if (!file.hasErrors()
                    && !code.neighbourhood().isOpen()
                    && !(isTested && file.isTemplate() && !isTypo)) {
                // A template that tests a name takes it as an optional key of its data.
                findings.warning(name.at(), "'" + text + "' is read but never set" + advice);
            }
        }
    }

    private boolean mayBeDefinedUnseen() {
        return code.neighbourhood().isIncomplete() || code.site().root().hasJavaCode();
    }

    private boolean isTested(Expr.Name name) {
        Expr parent = file.parentOf(name);
        return (parent instanceof Expr.Logical logical && logical.left().equals(name))
                || (parent instanceof Expr.If choice && choice.condition().equals(name))
                || (parent instanceof Expr.Unary unary && unary.op() == Expr.Unary.Op.NOT)
                || file.unit().isBlockCondition(name);
    }

    private @Nullable String withheldLocal(String name) {
        for (FileLink link : code.neighbourhood().linksAbove()) {
            if (link.withheld().contains(name) && !link.isComputed()) {
                return "'" + name + "' is a local of the function that includes this file at "
                        + link.from().path().getFileName() + ":"
                        + link.from().source().line(link.path().at())
                        + ", and an included file sees only globals; pass it with render(file, data)";
            }
        }
        return null;
    }

    private Set<String> knownNames(LexicalScope innermost) {
        Set<String> names = new LinkedHashSet<>(code.neighbourhood().given());
        names.addAll(code.variablesIn(innermost).keySet());
        builtins.setup().objects().forEach(object -> names.add(object.name()));
        builtins.globals().stream()
                .filter(builtin ->
                        !builtins.isForTests(builtin) || code.neighbourhood().isTest())
                .forEach(builtin -> names.add(builtin.name()));
        names.addAll(Parser.keywords());
        return names;
    }
}
