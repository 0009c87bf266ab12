package dev.bt.internal.analysis.edit;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.site.IndexedFile;
import dev.bt.internal.analysis.site.Inference;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Span;
import dev.bt.spi.tools.NameInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the keys and methods that a script itself gives to a value. */
final class OwnMembers {
    private static final int MOST_STEPS = 10;

    /** A key of an object literal, or a member of a class. */
    record OwnMember(
            IndexedFile file, String name, @Nullable Expr value, Span span) {
        NameInfo info() {
            return NameInfos.ofValue(name, value, NameInfo.Kind.KEY);
        }
    }

    private OwnMembers() {}

    /** Those of the literal or class that the value can be traced to. */
    static List<OwnMember> of(Inference code, Expr value) {
        Inference where = code;
        Expr node = value;
        for (int step = 0; step < MOST_STEPS; step++) {
            if (node instanceof Expr.Name name && name.text().equals(LexicalScope.THIS)) {
                while (node != null && !(node instanceof Expr.ObjectLiteral || node instanceof Expr.ClassDeclaration)) {
                    node = where.file().parentOf(node);
                }
            } else if (node instanceof Expr.Name name
                    && !where.definitionsOf(name).isEmpty()) {
                Inference.Definition first = where.definitionsOf(name).get(0);
                where = code.site().inference(first.file());
                node = first.write().value();
            } else if (node instanceof Expr.Call call
                    && call.callee() instanceof Expr.Member member
                    && member.name().equals("new")) {
                node = member.receiver();
            }
        }
        return in(where.file(), node);
    }

    static List<OwnMember> in(IndexedFile file, @Nullable Expr node) {
        if (node instanceof Expr.ObjectLiteral object) {
            return object.entries().stream()
                    .map(entry -> new OwnMember(file, entry.key(), entry.value(), entry.span()))
                    .toList();
        }
        return node instanceof Expr.ClassDeclaration type
                ? type.members().stream()
                        .map(member -> new OwnMember(file, member.name(), member.value(), member.span()))
                        .toList()
                : List.of();
    }
}
