package dev.bt.internal.analysis.edit;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.KnownBuiltins;
import dev.bt.internal.analysis.site.SiteRoot;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.spi.tools.GlobalObject;
import dev.bt.spi.tools.NameInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists what may stand in place of one word of a file. The editor narrows the list to what has been typed. */
final class Completion {
    private final Inference code;
    private final KnownBuiltins builtins;
    private final Map<String, NameInfo> names = new LinkedHashMap<>();

    private Completion(Inference code) {
        this.code = code;
        this.builtins = code.site().builtins();
    }

    /** @param typed for a string, its text up to the cursor */
    static List<NameInfo> of(Inference code, Expr word, String typed) {
        Completion completion = new Completion(code);
        if (word instanceof Expr.Member member) {
            completion.members(member);
        } else if (word instanceof Expr.Name name) {
            completion.variables(name);
            completion.builtinsAndKeywords();
        } else if (code.site().linksFrom(code.file()).stream()
                .anyMatch(link -> link.path().span().equals(word.span()))) {
            completion.paths(typed.substring(0, typed.lastIndexOf('/') + 1));
        }
        return List.copyOf(completion.names.values());
    }

    private void add(NameInfo info) {
        names.putIfAbsent(info.name(), info);
    }

    private void members(Expr.Member member) {
        GlobalObject object = code.objectAt(member.receiver());
        if (object != null) {
            for (String key : object.keys()) {
                Declaration function = builtins.function(object, key);
                add(function == null ? NameInfos.plain(key, NameInfo.Kind.KEY) : NameInfos.of(key, function));
            }
            return;
        }
        OwnMembers.of(code, member.receiver()).forEach(own -> add(own.info()));
        if (names.isEmpty() || code.receiverType(member) != null) {
            code.methodsOf(member).forEach((name, method) -> add(NameInfos.of(name, method)));
        }
    }

    private void variables(Expr.Name name) {
        Symbol symbol = code.file().unit().symbolOf(name);
        LexicalScope scope = symbol.reads().isEmpty()
                ? symbol.writes().get(0).scope()
                : symbol.reads().get(0).scope();
        code.variablesIn(scope).values().forEach(write -> add(NameInfos.of(write.name(), write.value())));
        code.neighbourhood().given().forEach(given -> add(NameInfos.plain(given, NameInfo.Kind.VARIABLE)));
        builtins.setup().hostNames().forEach(given -> add(NameInfos.plain(given, NameInfo.Kind.VARIABLE)));
        names.remove(name.text());
    }

    private void builtinsAndKeywords() {
        builtins.setup().objects().forEach(object -> add(NameInfos.of(object)));
        for (Declaration builtin : builtins.globals()) {
            if (!builtin.name().contains(".")
                    && (!builtins.isForTests(builtin) || code.neighbourhood().isTest())) {
                add(NameInfos.of(builtin.name(), builtin));
            }
        }
        Parser.keywords().forEach(keyword -> add(NameInfos.plain(keyword, NameInfo.Kind.KEYWORD)));
    }

    private void paths(String start) {
        Path folder = code.site().locate(code.file(), start.isEmpty() ? "." : start, Files::isDirectory);
        for (Path entry : folder == null ? List.<Path>of() : SiteRoot.entriesOf(folder)) {
            String name = String.valueOf(entry.getFileName());
            if (!name.startsWith(".") && !entry.equals(code.file().path())) {
                add(NameInfos.plain(name, Files.isDirectory(entry) ? NameInfo.Kind.FOLDER : NameInfo.Kind.FILE));
            }
        }
    }
}
