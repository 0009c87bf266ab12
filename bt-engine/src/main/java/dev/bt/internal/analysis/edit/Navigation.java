package dev.bt.internal.analysis.edit;

import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.analysis.edit.OwnMembers.OwnMember;
import dev.bt.internal.analysis.site.FileLink;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.analysis.site.ValueType;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Span;
import dev.bt.spi.tools.EditorQueries.OutlineEntry;
import dev.bt.spi.tools.EditorQueries.Target;
import dev.bt.spi.tools.GlobalObject;
import dev.bt.spi.tools.NameInfo;
import dev.bt.spi.tools.TextRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what the names of one file mean, and where they are defined. */
final class Navigation {
    private final Inference code;
    private final IndexedFile file;

    Navigation(Inference code) {
        this.code = code;
        this.file = code.file();
    }

    /** The name, member or string at the offset, or null. */
    @Nullable
    Expr wordAt(int offset) {
        for (Expr node : file.unit().nodes()) {
            boolean isWord =
                    node instanceof Expr.Name || node instanceof Expr.Member || node instanceof Expr.StringLiteral;
            if (isWord && node.at() <= offset && offset <= node.span().end()) {
                return node;
            }
        }
        return file.unit().writtenSymbols().stream()
                .flatMap(symbol -> symbol.writes().stream())
                .map(Symbol.Write::name)
                .filter(name -> name.at() <= offset && offset <= name.span().end())
                .findFirst()
                .orElse(null);
    }

    @Nullable
    NameInfo describe(@Nullable Expr word) {
        Declaration builtin = word == null ? null : code.builtinAt(word);
        if (builtin != null) {
            return NameInfos.of(builtin.name(), builtin);
        }
        if (word instanceof Expr.Member member) {
            return ownMembers(member).map(OwnMember::info).findFirst().orElseGet(() -> onlyMethodNamed(member));
        }
        if (!(word instanceof Expr.Name name)) {
            return null;
        }
        GlobalObject object = code.objectAt(name);
        if (object != null || code.definitionsOf(name).isEmpty()) {
            return object == null ? null : NameInfos.of(object);
        }
        Inference.Definition first = code.definitionsOf(name).get(0);
        NameInfo info = NameInfos.of(name, first.write().value());
        ValueType type = code.typeOf(name);
        String comment = first.write().value() == null
                ? ""
                : NameInfos.commentAbove(
                        first.file().source(), first.write().name().at());
        return new NameInfo(
                info.name(),
                info.kind(),
                info.parameters(),
                ((type == null ? "" : type.name()) + "\n\n" + comment).strip());
    }

    /** For a value of unknown type: the built-in method, if just one type has it and no key of the site is so named. */
    private @Nullable NameInfo onlyMethodNamed(Expr.Member member) {
        if (file.callOf(member) == null
                || code.receiverType(member) != null
                || code.site().keys().contains(member.name())) {
            return null;
        }
        List<Declaration> methods = code.site().builtins().engine().declarations().stream()
                .filter(builtin -> builtin.receiver() != null && builtin.name().equals(member.name()))
                .toList();
        return methods.size() == 1 ? NameInfos.of(member.name(), methods.get(0)) : null;
    }

    private Stream<OwnMember> ownMembers(Expr.Member member) {
        return OwnMembers.of(code, member.receiver()).stream()
                .filter(own -> own.name().equals(member.name()));
    }

    List<Target> definitions(@Nullable Expr word) {
        List<Target> targets = new ArrayList<>();
        if (word instanceof Expr.Name name) {
            code.definitionsOf(name).stream()
                    .limit(1)
                    .forEach(first ->
                            targets.add(at(first.file(), first.write().name().at())));
            for (FileLink link : targets.isEmpty() ? code.neighbourhood().linksAbove() : List.<FileLink>of()) {
                Span given = link.given() == null ? null : link.given().get(name.text());
                if (given != null) {
                    targets.add(at(link.from(), given.start()));
                }
            }
        } else if (word instanceof Expr.Member member) {
            ownMembers(member)
                    .forEach(own -> targets.add(at(own.file(), own.span().at())));
        }
        for (FileLink link : code.site().linksFrom(file)) {
            if (word != null && link.target() != null && link.path().span().equals(word.span())) {
                targets.add(new Target(link.target(), file.range(0, 0)));
            }
        }
        return targets;
    }

    private static Target at(IndexedFile file, int offset) {
        return new Target(file.path(), file.wordAt(offset));
    }

    /** The first write of each global, with the members of objects and classes. */
    static List<OutlineEntry> outline(IndexedFile file) {
        List<OutlineEntry> entries = new ArrayList<>();
        for (Symbol symbol : file.unit().writtenSymbols()) {
            Symbol.Write write = symbol.writes().get(0);
            Expr value = write.value();
            if (symbol.owner() == null && value != null && !symbol.name().isEmpty()) {
                List<OutlineEntry> members = OwnMembers.in(file, value).stream()
                        .filter(own -> !own.name().isBlank())
                        .map(own -> entry(file, own.info(), own.span(), own.span(), List.of()))
                        .toList();
                entries.add(entry(
                        file, NameInfos.of(write.name(), value), write.name().span(), value.span(), members));
            }
        }
        return entries;
    }

    private static OutlineEntry entry(
            IndexedFile file, NameInfo info, Span name, Span value, List<OutlineEntry> members) {
        int nameEnd = Math.min(name.at() + info.name().length(), name.end());
        TextRange whole = file.range(Math.min(name.start(), value.start()), Math.max(name.end(), value.end()));
        return new OutlineEntry(info, whole, file.range(name.at(), nameEnd), members);
    }
}
