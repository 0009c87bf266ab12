package dev.bt.internal.analysis.site;

import dev.bt.annot.Takes;
import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Span;
import dev.bt.internal.syntax.TemplatePart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the places where one file loads others. */
final class LinkFinder {
    private final IndexedFile file;
    private final SiteGraph site;
    private final List<FileLink> links = new ArrayList<>();

    private record Loading(
            Expr.@Nullable Call call,
            Takes.Role role,
            @Nullable Map<String, Span> given,
            Set<String> withheld) {}

    private LinkFinder(IndexedFile file, SiteGraph site) {
        this.file = file;
        this.site = site;
    }

    static List<FileLink> linksOf(IndexedFile file, SiteGraph site) {
        LinkFinder finder = new LinkFinder(file, site);
        for (Symbol global : file.unit().globals().values()) {
            Declaration builtin = site.builtins().global(global.name());
            if (builtin != null && global.writes().isEmpty()) {
                global.reads().forEach(read -> finder.inCall(builtin, read));
            }
        }
        for (TemplatePart.RenderBlock block : file.unit().renderBlocks()) {
            Map<String, Span> given = keysOf(block.data());
            if (given != null) {
                given.put("content", block.span());
            }
            finder.add(block.file(), new Loading(null, Takes.Role.RENDERED_FILE, given, Set.of()));
        }
        file.unit().nodes().forEach(finder::inTransaction);
        return finder.links;
    }

    /** A transaction is mostly a parameter, whose type is unknown, so this goes by the spelling. */
    private void inTransaction(Expr node) {
        if (node instanceof Expr.Call call
                && call.callee() instanceof Expr.Member method
                && method.name().equals("enqueue")
                && !call.args().isEmpty()
                && call.args().get(0) instanceof Expr.StringLiteral path
                && path.value().endsWith(".bt")) {
            add(path, new Loading(call, Takes.Role.JOB_FILE, Map.of(), Set.of()));
        }
    }

    private void inCall(Declaration builtin, Symbol.Read callee) {
        Expr.Call call = file.callOf(callee.name());
        List<Expr> args = call == null ? List.of() : call.args();
        for (int i = 0; i < args.size(); i++) {
            Takes.Role role = builtin.roleOf(i);
            if (role == Takes.Role.INCLUDED_FILE) {
                add(args.get(i), including(call, callee.scope()));
            } else if (role == Takes.Role.RENDERED_FILE
                    || role == Takes.Role.SEPARATE_FILE
                    || role == Takes.Role.JOB_FILE) {
                add(
                        args.get(i),
                        new Loading(call, role, keysOf(i + 1 < args.size() ? args.get(i + 1) : null), Set.of()));
            }
        }
    }

    /** Only a tag shows the locals around it to the files that it includes. */
    private static Loading including(Expr.@Nullable Call call, LexicalScope innermost) {
        Map<String, Span> given = new HashMap<>();
        Set<String> withheld = new HashSet<>();
        boolean isInTag = false;
        for (LexicalScope scope = innermost; scope != null; scope = scope.parent()) {
            isInTag |= scope.kind() == LexicalScope.Kind.TAG;
            for (Symbol local : scope.locals()) {
                if (!isInTag) {
                    withheld.add(local.name());
                } else if (!local.writes().isEmpty()) {
                    given.putIfAbsent(local.name(), local.writes().get(0).name().span());
                }
            }
        }
        return new Loading(call, Takes.Role.INCLUDED_FILE, given, withheld);
    }

    private static @Nullable Map<String, Span> keysOf(@Nullable Expr data) {
        Map<String, Span> keys = new HashMap<>();
        if (data instanceof Expr.ObjectLiteral object) {
            object.entries().forEach(entry -> keys.put(entry.key(), entry.span()));
            return keys;
        }
        return data == null ? keys : null;
    }

    private void add(Expr path, Loading how) {
        if (path instanceof Expr.If choice && choice.otherwise() != null) {
            add(choice.then(), how);
            add(choice.otherwise(), how);
            return;
        }
        String start = knownStart(path);
        boolean isComputed = !(path instanceof Expr.StringLiteral)
                && !(path instanceof Expr.Template text && text.parts().size() == 1 && !start.isEmpty());
        Path target = isComputed ? null : site.locate(file, start, site::exists);
        links.add(new FileLink(file, how.call, path, how.role, start, isComputed, target, how.given, how.withheld));
    }

    private static String knownStart(Expr path) {
        Expr first = path;
        while (first instanceof Expr.Binary sum && sum.op() == BinaryOp.ADD) {
            first = sum.left();
        }
        if (first instanceof Expr.Template template && !template.parts().isEmpty()) {
            return template.parts().get(0) instanceof TemplatePart.Text text ? text.text() : "";
        }
        return first instanceof Expr.StringLiteral text ? text.value() : "";
    }
}
